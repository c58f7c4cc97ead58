import { fireEvent, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { fakeClient } from '../../../__testUtils__/fakeClient';
import {
  cluster,
  finding,
  minutesAgo,
  ownerRef,
  problem,
  ref,
  refusal,
  refusedChart,
  scan,
} from '../../../__testUtils__/fixtures';
import { address, choose, press, renderFleet } from '../__testUtils__/renderFleet';

const labelled = (name: string, rest = {}) =>
  finding({ id: name, object: ref('Deployment', name), ...rest });
const scaled = finding({
  id: 'scaled',
  owner: ownerRef('prod', 'blog'),
  kind: 'changed',
  path: 'spec.replicas',
  manager: 'scaler',
});

async function acceptTicked(count: number) {
  await press(`Accept ${count}`);
  await userEvent.type(await screen.findByLabelText(/Reason/), 'Known{Enter}');
}

describe('the drift of the fleet page', () => {
  it('groups equal findings from every page, and offers their rule', async () => {
    renderFleet(
      fakeClient({ findings: [scaled, ...['a', 'b', 'c'].map(it => labelled(it))] }),
      '/drift',
    );
    expect(await screen.findByText('3 equal findings')).toBeVisible();
    await userEvent.click(screen.getAllByText('Hold back with a rule')[0]);
    expect(await screen.findByText(/^- reason/)).toHaveTextContent(
      'objects: [Deployment/shop/a, Deployment/shop/b, Deployment/shop/c]',
    );
  });

  it('accepts those of a group that the user may accept, at the values seen', async () => {
    const findings = [labelled('a'), labelled('b', { mayAccept: false }), labelled('c'), scaled];
    const client = renderFleet(fakeClient({ findings }), '/drift');
    await userEvent.click(
      await screen.findByLabelText(/^All of metadata.labels.debug/, { selector: 'input' }),
    );
    client.data.findings = findings.map(it =>
      /^[ac]$/.test(it.id) ? { ...it, state: 'accepted' } : it,
    );
    await acceptTicked(2);
    expect(await screen.findByText('Accepted 2 findings.')).toBeVisible();
    expect(await screen.findByText('Open 2')).toBeVisible();
    const ticks = ['a', 'c'].map(id => ({ id, digest: 'debug=1' }));
    expect(client.accept).toHaveBeenCalledWith(
      expect.objectContaining({ findings: ticks, reason: 'Known' }),
    );
  });

  it('ticks no more of a group than one call takes', async () => {
    const findings = Array.from({ length: 101 }, (_, index) => labelled(`app-${index}`));
    renderFleet(fakeClient({ findings, pageSize: 500 }), '/drift');
    await userEvent.click(await screen.findByLabelText(/^All of/, { selector: 'input' }));
    expect(screen.getByText('Accept 100')).toBeVisible();
    expect(screen.getByText(/At most 100/)).toBeVisible();
  });

  it('filters by writer, in the URL, and does not accept a ticked finding that this hides', async () => {
    renderFleet(fakeClient({ findings: [labelled('a'), scaled] }), '/drift');
    await userEvent.click(
      await screen.findByLabelText(/shop\/a .* in prod/, { selector: 'input' }),
    );
    await choose('Writer', 'scaler');
    await waitFor(() => expect(screen.queryByText('Deployment shop/a')).toBeNull());
    expect(address()).toBe('/gitops/drift?manager=scaler');
    expect(screen.getByText('Accept').closest('button')).toBeDisabled();
  });

  it('shows only the findings of the Kustomization that the URL names', async () => {
    renderFleet(
      fakeClient({ findings: [labelled('a'), scaled] }),
      '/drift?owner=Kustomization/shop/blog',
    );
    expect(await screen.findByText('spec.replicas')).toBeVisible();
    expect(screen.queryByText('Deployment shop/a')).toBeNull();
  });

  it('says why Accept may not be pressed', async () => {
    renderFleet(fakeClient({ findings: [labelled('a', { mayAccept: false })] }), '/drift');
    expect((await screen.findByText('Accept')).closest('button')).toHaveAccessibleDescription(
      /You may not accept/,
    );
  });

  it('says that there is none when all was checked', async () => {
    renderFleet(fakeClient(), '/drift');
    expect(await screen.findByText('No open findings.')).toBeVisible();
  });

  it.each([
    [
      'the list has a gap',
      { gaps: { findings: [problem('May not list Secrets')] } },
      /May not list Secrets/,
    ],
    [
      'the scan is stale',
      { clusters: [cluster({ drift: scan({ stale: true }) })] },
      /three intervals/,
    ],
    [
      'a chart is not expanded',
      {
        clusters: [cluster({ counts: { unexpandedCharts: 1 } })],
        gaps: { clusters: [refusedChart()] },
      },
      /is not allowed: 1 chart/,
    ],
  ])('does not say so when %s', async (_, given, cause) => {
    renderFleet(fakeClient(given), '/drift');
    await press(/This list may be incomplete/);
    expect(await screen.findByText(cause)).toBeInTheDocument();
    expect(screen.queryByText('No open findings.')).toBeNull();
  });

  it('keeps the dialog and its reason when a refresh of the list fails', async () => {
    const client = renderFleet(fakeClient({ findings: [labelled('a')] }), '/drift');
    await userEvent.click(
      await screen.findByLabelText(/shop\/a .* in prod/, { selector: 'input' }),
    );
    await press('Accept 1');
    await userEvent.type(await screen.findByLabelText(/Reason/), 'Known');
    client.listFindings.mockRejectedValue(await refusal(502, 'Down'));
    fireEvent.focus(window);
    await screen.findByText(/this may be out of date/);
    expect(screen.getByLabelText(/Reason/)).toHaveValue('Known');
  });

  it.each([
    [502, /^None is known/],
    [403, 'You may not see this.'],
  ])('stops saying that there is none once a refresh fails with %d', async (status, words) => {
    const client = renderFleet(fakeClient(), '/drift');
    await screen.findByText('No open findings.');
    client.listFindings.mockRejectedValue(await refusal(status, 'No'));
    fireEvent.focus(window);
    expect(await screen.findByText(words)).toBeVisible();
    expect(screen.queryByText('No open findings.')).toBeNull();
  });

  it('says of a finding that the last scan could not read how old it is', async () => {
    renderFleet(fakeClient({ findings: [finding({ lastSeenAt: minutesAgo(120) })] }), '/drift');
    expect(await screen.findByText(/^Last seen 2 h ago/)).toBeVisible();
  });

  it('says how soon Flux reverts a finding', async () => {
    renderFleet(fakeClient({ findings: [finding({ reverts: true })] }), '/drift');
    expect(await screen.findByText('Flux reverts this within 1 h.')).toBeVisible();
  });

  it('shows no zero, and the cause at once, when nothing was checked', async () => {
    renderFleet(
      fakeClient({
        clusters: [cluster({ drift: scan({ status: 'unavailable', cause: 'no connection' }) })],
      }),
      '/drift',
    );
    expect(await screen.findByText('Nothing was checked.')).toBeVisible();
    expect(screen.getByText('Drift not checked: no connection.')).toBeVisible();
    expect(screen.queryByText('Open 0')).toBeNull();
  });
});
