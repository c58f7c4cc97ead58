import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { fakeClient } from '../../../__testUtils__/fakeClient';
import { acceptance, minutesAgo, refusal } from '../../../__testUtils__/fixtures';
import { address, press, renderFleet } from '../__testUtils__/renderFleet';

const revocation = { revokedBy: 'external:bot', revokedAt: minutesAgo(1), reason: 'Mended' };
const reasons = () => [...document.querySelectorAll('q')].map(it => it.textContent);

describe('the baseline of the fleet page', () => {
  it('shows those in force with the first to expire first, and the rest in the history', async () => {
    const acceptances = [
      acceptance({ id: 'a', reason: 'For good' }),
      acceptance({ id: 'b', reason: 'Expired', expiresAt: minutesAgo(5) }),
      acceptance({ id: 'c', reason: 'Soon', expiresAt: minutesAgo(-600) }),
    ];
    renderFleet(fakeClient({ acceptances }), '/baseline');
    expect(await screen.findByText('Expiring 1')).toBeVisible();
    expect(reasons()).toEqual(['Soon', 'For good']);
    await press('History 3');
    expect(address()).toBe('/gitops/baseline?view=history');
    expect(reasons()).toEqual(['For good', 'Expired', 'Soon']);
    expect(screen.getAllByText('Revoke')).toHaveLength(2);
  });

  it('revokes with a reason, and shows the outcome', async () => {
    const client = renderFleet(fakeClient({ acceptances: [acceptance()] }), '/baseline');
    await press('Revoke');
    client.data.acceptances = [acceptance({ revocation })];
    await userEvent.type(await screen.findByLabelText(/Reason/), 'Mended{Enter}');
    expect(await screen.findByText(/No acceptance is in force/)).toBeVisible();
    expect(client.revoke).toHaveBeenCalledWith({
      acceptanceIds: ['acceptance-1'],
      reason: 'Mended',
    });
  });

  it('exports within the filters, and says why that failed', async () => {
    const exportBaseline = jest.fn().mockRejectedValue(await refusal(500, 'The database is down'));
    renderFleet({ ...fakeClient(), exportBaseline }, '/baseline?cluster=prod');
    await press('Export');
    await waitFor(() => expect(exportBaseline).toHaveBeenCalledWith({ cluster: 'prod' }));
    expect(
      await screen.findByText('Cannot export the baseline: The database is down'),
    ).toBeVisible();
  });
});
