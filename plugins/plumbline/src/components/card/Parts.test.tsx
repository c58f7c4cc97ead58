import { screen, within } from '@testing-library/react';
import { fakeClient } from '../../__testUtils__/fakeClient';
import {
  cluster,
  clusterView,
  entitySummary,
  matched,
  owner,
  ownerRef,
  problem,
  refusal,
  scan,
} from '../../__testUtils__/fixtures';
import { renderForCart } from '../../__testUtils__/renderForCart';
import { Parts } from '../ownership/Parts';
import { GitOpsCard } from './GitOpsCard';

const shop = { apiVersion: 'backstage.io/v1alpha1', kind: 'System', metadata: { name: 'shop' } };
const match = matched({ by: 'parts' });
const leftOut = problem('component:default/pay is left out.', { code: 'part-left-out' });

const part = (name, rest = {}) =>
  entitySummary({ ref: `component:default/${name}`, owners: [ownerRef('prod', name)], ...rest });
const rollingUp = data => fakeClient({ clusters: [cluster({ match })], ...data });
const show = client => renderForCart(<GitOpsCard />, client, { entity: shop });

async function rows() {
  const list = within(await screen.findByRole('list', { name: 'Parts' }));
  return list.getAllByRole('listitem').map(row => row.textContent);
}

describe('the card of a roll-up', () => {
  it('lists the worst part first, and links each to its own tab', async () => {
    show(
      rollingUp({
        entities: [
          part('a-quiet'),
          part('b-pending', { counts: { pullRequests: 2 } }),
          part('c-blind', { counts: { uncheckedObjects: 3 } }),
          part('d-drifted', { counts: { openFindings: 1 } }),
          part('e-failing'),
        ],
        owners: [owner({ ref: ownerRef('prod', 'e-failing'), live: { state: 'failing' } })],
      }),
    );

    expect(await rows()).toEqual([
      'e-failingNot readyNo open drift',
      'd-drifted1 drifted',
      'c-blind3 objects not checked',
      'b-pending2 pull requestsNo open drift',
      'a-quietNo open drift',
    ]);
    expect(screen.getByRole('link', { name: '1 drifted' })).toHaveAttribute(
      'href',
      '/catalog/default/component/d-drifted/gitops#drift',
    );
    expect(screen.getByText('Rolled up from its parts')).toBeVisible();
  });

  it.each([
    [{ status: 'ambiguous' }, 'Ambiguous nameNot checked'],
    [{ status: 'bad-annotation' }, 'Bad annotationNot checked'],
    [{ status: 'new' }, 'Not deployed yet'],
    [{ counts: { failedOwners: 1 } }, 'Does not renderNot checked'],
    [{ counts: { unexpandedCharts: 1 } }, 'Workloads not checked'],
    [{ owners: [ownerRef('prod', 'remote')] }, 'Not renderedNot checked'],
  ])('does not call a part with %j free of drift', async (state, words) => {
    const owners = [owner({ ref: ownerRef('prod', 'remote'), status: 'external' })];
    show(rollingUp({ entities: [part('pay', state)], owners }));
    expect(await rows()).toEqual([`pay${words}`]);
  });

  it.each([
    [undefined, 'No drift in 8 objects'],
    [{ findings: [leftOut] }, 'Partly checked'],
  ])('is green only while no part is unknown, case %#', async (gaps, verdict) => {
    show(rollingUp({ entities: [part('cart')], gaps }));
    const row = await screen.findByRole('listitem', { name: 'prod' });
    expect(row).toHaveTextContent(verdict);
  });

  it('shows a part in doubt when no other is deployed', async () => {
    const clusters = [cluster({ match: { status: 'none', nearNames: [] } })];
    show(
      fakeClient({
        clusters,
        entities: [part('pay', { status: 'ambiguous' })],
        gaps: { clusters: [leftOut] },
      }),
    );
    expect(await rows()).toEqual(['payAmbiguous nameNot checked']);
  });

  it('says why parts are left out, and counts the further causes', async () => {
    const lost = [...'abcd'].map(name => ({
      ...leftOut,
      message: `component:default/${name} is not found.`,
    }));
    show(rollingUp({ entities: [part('cart')], gaps: { entities: [problem('Other'), ...lost] } }));
    await rows();
    expect(document.body).toHaveTextContent(
      'No open drifta is not found.b is not found.and 2 more',
    );
  });

  it('sums up the parts that it has no room for', async () => {
    const drifted = [...'abcdefg'].map(name => part(name, { counts: { openFindings: 1 } }));
    show(rollingUp({ entities: [part('h', { counts: { uncheckedObjects: 1 } }), ...drifted] }));
    expect(await rows()).toHaveLength(6);
    expect(screen.getByText('2 more, 1 with drift, 1 not fully checked')).toBeVisible();
  });

  it('greys the parts while the repository cannot be read', async () => {
    show(
      fakeClient({
        clusters: [cluster({ match, git: scan({ status: 'failed' }) })],
        entities: [part('cart')],
      }),
    );
    expect((await screen.findByText('No open drift')).closest('.outdated')).not.toBeNull();
  });

  it('says so when the parts cannot be loaded', async () => {
    const client = rollingUp();
    client.listEntities.mockRejectedValue(await refusal(500, 'The catalog is down'));
    show(client);
    expect(await screen.findByRole('alert')).toHaveTextContent(
      /Cannot load the parts.*The catalog is down/,
    );
  });
});

describe('Parts', () => {
  it('lists every part in one cluster, and keeps that cluster in its links', async () => {
    const client = fakeClient({ entities: [...'abcdefgh'].map(name => part(name)) });
    renderForCart(<Parts entity="system:default/shop" cluster={clusterView({ match })} />, client);

    expect(await rows()).toHaveLength(8);
    expect(client.listEntities.mock.calls[0][0]).toMatchObject({
      entity: 'system:default/shop',
      cluster: 'prod',
    });
    expect(screen.getByRole('link', { name: 'h' })).toHaveAttribute(
      'href',
      '/catalog/default/component/h/gitops?cluster=prod',
    );
  });
});
