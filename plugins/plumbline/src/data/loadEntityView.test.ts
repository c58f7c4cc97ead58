import { fakeClient } from '../__testUtils__/fakeClient';
import {
  cluster,
  finding,
  listing,
  matched,
  object,
  owner,
  ownerRef,
  problem,
} from '../__testUtils__/fixtures';
import { loadEntityView } from './loadEntityView';

const NAMES = ['dev', 'prod', 'staging'];
const load = (client, clusters, last?) =>
  loadEntityView(client, 'component:default/cart', listing(clusters), 'brief', last);
const asked = list => list.mock.calls.map(([query]) => query.cluster ?? 'all');

describe('loadEntityView', () => {
  const clusters = NAMES.map(name => cluster({ name }));

  it('asks once a list for 100 clusters, and gives each its own items', async () => {
    const refs = Array.from({ length: 100 }, (_, index) => ownerRef(`edge-${index}`));
    const client = fakeClient({
      pageSize: 500,
      owners: refs.map(ref => owner({ ref })),
      objects: refs.map(ref => object({ owner: ref })),
      findings: [finding({ owner: refs[7] })],
    });
    const view = await load(
      client,
      refs.map(ref => cluster({ name: ref.cluster })),
    );

    expect([client.listOwners, client.listObjects, client.listFindings].flatMap(asked)).toEqual([
      'all',
      'all',
      'all',
    ]);
    expect(view.clusters.items.slice(7, 9)).toMatchObject([
      {
        owners: [{ ref: refs[7] }],
        objects: [{ owner: refs[7] }],
        findings: { items: [{ owner: refs[7] }] },
      },
      { owners: [{ ref: refs[8] }], objects: [{ owner: refs[8] }], findings: { items: [] } },
    ]);
  });

  it.each([
    ['in one cluster', [problem('Down', { cluster: 'prod' })], ['dev', 'staging']],
    ['in no named cluster', [problem('Down', { cluster: 'prod' }), problem('Bad')], []],
    ['without a cause', [], []],
    ['with only a warning', [problem('Odd', { cluster: 'prod', severity: 'warning' })], []],
  ])(
    'takes as complete only the clusters that a gap %s leaves alone',
    async (_, findings, names) => {
      const view = await load(fakeClient({ gaps: { findings } }), clusters);

      expect(view.clusters.items.filter(it => it.findings.complete).map(it => it.name)).toEqual(
        names,
      );
    },
  );

  it('takes no cluster as complete when a scan tears the list, though the only gap is in one', async () => {
    const client = fakeClient();
    const page = { items: [finding()], complete: false, totalItems: 3 };
    const problems = [problem('Down', { cluster: 'prod' })];
    client.listFindings
      .mockResolvedValueOnce({ ...page, problems, pageInfo: { nextCursor: 'last' } })
      .mockResolvedValueOnce({ ...page, problems, pageInfo: {} });
    const view = await load(client, clusters);

    expect(view.clusters.items.map(it => it.findings.complete)).toEqual([false, false, false]);
  });

  it('reads again only the cluster that has news', async () => {
    const client = fakeClient();
    const last = await load(client, clusters);
    await load(client, clusters.with(2, { ...clusters[2], revision: 'b' }), last);

    expect(asked(client.listFindings)).toEqual(['all', 'staging']);
  });

  it.each([
    ['has more objects than a card reads', { counts: { objects: 2000 } }],
    ['alone rolls up parts', { match: matched({ by: 'parts' }) }],
  ])('asks cluster by cluster when one %s', async (_, odd) => {
    const client = fakeClient();
    await load(client, clusters.with(1, cluster(odd)));

    expect(asked(client.listOwners)).toEqual(NAMES);
  });
});
