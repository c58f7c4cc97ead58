import { fireEvent, screen } from '@testing-library/react';
import { fakeClient } from '../../../__testUtils__/fakeClient';
import {
  change,
  cluster,
  entitySummary,
  listing,
  problem,
  pullRequest,
  ref,
  scan,
} from '../../../__testUtils__/fixtures';
import { linkOf, press, renderFleet } from '../__testUtils__/renderFleet';

const changeTo = (name: string) => change({ object: ref('Deployment', name), consequences: [] });
const entity = (name: string, team: string) =>
  entitySummary({
    ref: `component:default/${name}`,
    teams: [`group:default/${team}`],
    counts: { changes: 1 },
  });

describe('the reach of a pull request', () => {
  it('has every entity by team whatever the filters, and the changes that are nobody’s', async () => {
    const client = fakeClient({
      pullRequests: [pullRequest({ id: 'other', clusters: [] }), pullRequest({ changeCount: 3 })],
      entities: [entity('cart', 'shop'), entity('twin', 'shop'), entity('pay', 'finance')],
    });
    client.listChanges.mockImplementation(async ({ unclaimed }) =>
      listing((unclaimed ? ['stray'] : ['cart', 'pay', 'stray']).map(changeTo), { pageInfo: {} }),
    );
    renderFleet(client, '/pull-requests/pr-41?entity=mine&cluster=staging');
    expect(
      await screen.findByText('Reaches 3 entities, 2 teams and 1 cluster (prod).'),
    ).toBeVisible();
    expect(client.listEntities).toHaveBeenCalledWith({ pullRequest: 'pr-41', limit: 500 });
    expect(await linkOf('pay')).toBe(
      '/catalog/default/component/pay/gitops?pullRequest=pr-41#pull-requests',
    );
    await press(/^1 change belongs to no entity/);
    const unclaimed = await screen.findByLabelText('Changes that belong to no entity');
    expect(unclaimed.children).toHaveLength(1);
    expect(unclaimed).toHaveTextContent('stray');
  });

  it('is the least that it reaches when something did not render', async () => {
    const gaps = { entities: [problem('No such file')] };
    renderFleet(
      fakeClient({ pullRequests: [pullRequest()], entities: [entity('cart', 'shop')], gaps }),
      '/pull-requests/pr-41',
    );
    expect(await screen.findByText(/^Reaches at least 1 entity/)).toBeVisible();
  });

  it('is not known for a fork', async () => {
    const fork = pullRequest({ status: 'fork', highlights: [], clusters: [] });
    renderFleet(fakeClient({ pullRequests: [fork] }), '/pull-requests/pr-41');
    expect(await screen.findByText('What it reaches is not known.')).toBeVisible();
  });

  it.each([
    ['ok', 'This pull request is not open.'],
    ['failed', 'This pull request is not among those known.'],
  ])('says of one that is not listed, when the last scan is %s: %s', async (status, words) => {
    renderFleet(
      fakeClient({ clusters: [cluster({ pullRequests: scan({ status }) })] }),
      '/pull-requests/pr-9',
    );
    expect(await screen.findByText(words)).toBeVisible();
  });

  it('is not that of the last commit while the next one loads', async () => {
    const client = fakeClient({ pullRequests: [pullRequest({ headRevision: 'a' })] });
    renderFleet(client, '/pull-requests/pr-41');
    await screen.findByText('Every change belongs to an entity.');
    client.data.pullRequests = [pullRequest({ headRevision: 'b', title: 'Pushed' })];
    client.listEntities.mockReturnValue(new Promise(() => {}));
    fireEvent.focus(window);
    await screen.findByText('#41 Pushed');
    expect(screen.queryByText(/^Reaches|^Every change/)).toBeNull();
  });

  it('names the entity and the cluster whose render it mends', async () => {
    const problems = [problem('No such file', { side: 'base', owner: entitySummary().owners[0] })];
    const mending = pullRequest({ status: 'broken', highlights: [], clusters: [], problems });
    renderFleet(
      fakeClient({ pullRequests: [mending], entities: [entitySummary()] }),
      '/pull-requests/pr-41',
    );
    expect(await screen.findByText('render mended')).toBeVisible();
    expect(screen.getByText(/^Reaches .* 1 cluster \(prod\)/)).toBeVisible();
  });
});
