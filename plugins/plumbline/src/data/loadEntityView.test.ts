import { fakeClient } from '../__testUtils__/fakeClient';
import { cluster, listing } from '../__testUtils__/fixtures';
import { loadEntityView } from './loadEntityView';

describe('loadEntityView', () => {
  it('reads again only the clusters that have news', async () => {
    const client = fakeClient();
    const prod = cluster();
    const load = (revision, last) => {
      const clusters = listing([prod, { ...prod, name: 'staging', revision }]);
      return loadEntityView(client, 'component:default/cart', clusters, 'full', last);
    };
    await load('b', await load('a'));

    expect(client.listFindings.mock.calls.map(([query]) => query.cluster)).toEqual([
      'prod',
      'staging',
      'staging',
    ]);
  });
});
