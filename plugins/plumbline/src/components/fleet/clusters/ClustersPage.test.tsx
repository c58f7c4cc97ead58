import { screen } from '@testing-library/react';
import { fakeClient } from '../../../__testUtils__/fakeClient';
import { cluster, file, refusal, scan } from '../../../__testUtils__/fixtures';
import { linkOf, press, renderFleet } from '../__testUtils__/renderFleet';

const rows = () => [...document.querySelectorAll('tbody tr strong')].map(it => it.textContent);

describe('the clusters of the fleet page', () => {
  it('lists every page of them by repository, the blind first and then the drifted', async () => {
    const clusters = [
      cluster({ name: 'dev' }),
      cluster({ name: 'prod', counts: { openFindings: 5 } }),
      cluster({ name: 'pay', repository: 'https://git.example.com/teams/pay.git' }),
      cluster({ name: 'edge', drift: scan({ status: 'unavailable', cause: 'no connection' }) }),
    ];
    renderFleet(fakeClient({ clusters }));
    expect(await screen.findByText('1 of 4 clusters is not fully seen')).toBeVisible();
    expect(screen.getByText('5 drifted in prod')).toBeVisible();
    expect(rows()).toEqual(['edge', 'prod', 'dev', 'pay']);
    expect(screen.getByLabelText('Clusters of git.example.com/teams/pay')).toHaveTextContent('pay');
    expect(screen.getByText(/kubernetes: edge/)).toBeVisible();
    expect(await linkOf('5 drifted')).toBe('/gitops/drift?cluster=prod');
  });

  it('asks for a scan, and shows what it finds', async () => {
    const client = renderFleet(fakeClient());
    client.requestScan.mockImplementation(async () => {
      client.data.clusters = [cluster({ git: scan({ scanning: true }) })];
    });
    await press('Rescan');
    expect(await screen.findByText('Scanning…')).toBeVisible();
    expect(client.requestScan).toHaveBeenCalledWith({ cluster: 'prod' });
    client.data.clusters = [cluster({ counts: { openFindings: 1 } })];
    expect(await screen.findByText('1 drifted in prod')).toBeVisible();
  });

  it('says why Rescan may not be pressed, and asks for nothing', async () => {
    const client = renderFleet(fakeClient({ clusters: [cluster({ mayScan: false })] }));
    await press('Rescan');
    expect(screen.getByLabelText('Rescan prod')).toHaveAccessibleDescription(
      'You may not rescan prod.',
    );
    expect(client.requestScan).not.toHaveBeenCalled();
  });

  it('says why a request for a scan failed', async () => {
    const client = renderFleet(fakeClient());
    client.requestScan.mockRejectedValue(await refusal(500, 'The queue is full'));
    await press('Rescan');
    expect(await screen.findByText('Cannot rescan prod: The queue is full')).toBeVisible();
  });

  it('counts what nothing claims, and links to it', async () => {
    const files = ['a.yaml', 'b.yaml'].map(path => file(path, { readers: 0 }));
    renderFleet(fakeClient({ files }));
    expect(await linkOf('1 Kustomization or release matches no entity')).toBe(
      '/gitops/kustomizations?view=unclaimed',
    );
    expect(await linkOf('2 YAML files are read by no Kustomization')).toBe('/gitops/files');
  });
});
