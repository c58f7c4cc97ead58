import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { fakeClient } from '../../../__testUtils__/fakeClient';
import {
  cluster,
  entitySummary,
  listing,
  owner,
  ownerRef,
  problem,
  pullRequest,
  scan,
} from '../../../__testUtils__/fixtures';
import { address, linkOf, renderFleet } from '../__testUtils__/renderFleet';

const rows = () => [...document.querySelectorAll('tbody tr strong')].map(it => it.textContent);
const owners = [
  owner({ ref: ownerRef('prod', 'blog') }),
  owner({ counts: { pullRequests: 0, openFindings: 2 } }),
  owner({
    ref: ownerRef('prod', 'reports'),
    status: 'failed',
    problems: [problem('No such file')],
  }),
];

describe('the Kustomizations of the fleet page', () => {
  it('puts the troubled first, and links each to its entities and its drift', async () => {
    renderFleet(fakeClient({ owners, entities: [entitySummary()] }), '/kustomizations');
    expect(await screen.findByText('No such file')).toBeVisible();
    expect(rows()).toEqual(['shop/reports', 'shop/cart', 'shop/blog']);
    expect(await linkOf('cart')).toBe('/catalog/default/component/cart/gitops?cluster=prod');
    expect(await linkOf('2 drifted')).toBe(
      '/gitops/drift?cluster=prod&owner=Kustomization/shop/cart',
    );
  });

  it('searches, and keeps the words in the URL', async () => {
    renderFleet(fakeClient({ owners }), '/kustomizations');
    await userEvent.type(await screen.findByRole('searchbox'), 'BLOG');
    await waitFor(() => expect(address()).toBe('/gitops/kustomizations?search=BLOG'));
    await waitFor(() => expect(rows()).toEqual(['shop/blog']));
  });

  it('offers the annotation for one that no entity claims, whatever the team', async () => {
    const client = renderFleet(fakeClient(), '/kustomizations?view=unclaimed&entity=mine');
    expect(await screen.findByText('plumbline/kustomizations: shop/cart')).toBeVisible();
    expect(client.listOwners).toHaveBeenLastCalledWith({ unclaimed: true, limit: 500 });
  });

  it.each([
    ['rendered', 'None'],
    ['fork', 'None known'],
  ])('with a %s pull request open, says of an untouched one: %s', async (status, words) => {
    renderFleet(fakeClient({ pullRequests: [pullRequest({ status })] }), '/kustomizations');
    expect((await screen.findByText(words)).closest('td')).toHaveAttribute('data-label', 'Pending');
  });

  it.each([
    [
      'a fork is open on a repository with capitals',
      {
        clusters: [cluster({ repository: 'https://git.example.com/Acme/fleet' })],
        owners: [
          owner({
            source: { ...owner().source, repository: 'https://git.example.com/Acme/fleet' },
          }),
        ],
        pullRequests: [pullRequest({ status: 'fork' })],
      },
    ],
    ['the repository cannot be read', { clusters: [cluster({ git: scan({ status: 'failed' }) })] }],
  ])('does not say that nothing is pending when %s', async (_, given) => {
    renderFleet(fakeClient(given), '/kustomizations');
    const row = (await screen.findByText('shop/cart')).closest('tr');
    expect(row?.querySelector('[data-label=Pending]')).toHaveTextContent('None known');
  });

  it('says "No entity" only of those that count as lacking one', async () => {
    const client = fakeClient();
    const parent = owner({ ref: ownerRef('prod', 'apps') });
    client.listOwners.mockImplementation(async ({ unclaimed }) =>
      listing(unclaimed ? [owner()] : [parent, owner()], { pageInfo: {} }),
    );
    renderFleet(client, '/kustomizations');
    expect((await screen.findByText('Other Kustomizations')).closest('tr')).toHaveTextContent(
      'shop/apps',
    );
    expect(screen.getByText('No entity').closest('tr')).toHaveTextContent('shop/cart');
  });

  it.each(['/clusters', '/kustomizations?view=unclaimed'])(
    'speaks at %s only of what a user with conditions may see',
    async place => {
      renderFleet(fakeClient({ clusters: [cluster({ restricted: true })], owners: [] }), place);
      expect(
        await screen.findByText('No Kustomization that you may see lacks an entity.'),
      ).toBeVisible();
    },
  );
});
