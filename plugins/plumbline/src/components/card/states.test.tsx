import { screen, waitFor } from '@testing-library/react';
import { fakeClient } from '../../__testUtils__/fakeClient';
import {
  cluster,
  minutesAgo,
  object,
  owner,
  ownerRef,
  problem,
  pullRequest,
  ref,
  refusal,
  scan,
  unfetchedRelease,
} from '../../__testUtils__/fixtures';
import { renderForCart } from '../../__testUtils__/renderForCart';
import { GitOpsCard } from './GitOpsCard';

const REVISION = `main@sha1:${'9b1d4e7'.padEnd(40, '0')}`;

const inProd = (state, rest = {}) => ({ clusters: [cluster(state)], ...rest });
const unobserved = (count, reason, detail) =>
  inProd(
    { counts: { checkedObjects: 8 - count, unobservedObjects: count } },
    { objects: [object({ unobserved: { reason, detail } })] },
  );
const withPullRequest = state => ({
  pullRequests: [pullRequest({ number: 43, highlights: [], ...state })],
});
const stale = scan({ stale: true, lastSuccessAt: minutesAgo(185), cause: 'timed out' });
const down = cause => scan({ status: 'failed', failingSince: minutesAgo(5), cause });
const none = { status: 'none', nearNames: [ref('Deployment', 'carts')] };

/** States in which drift is not known to be absent. */
const NEVER_GREEN = [
  [
    'not configured',
    { clusters: [], gaps: { clusters: [problem('None', { code: 'not-configured' })] } },
    /No clusters are configured\..*path: clusters\/prod.*docs\/configuration\.md/,
  ],
  [
    'never scanned',
    inProd({ match: undefined, git: scan({ status: 'never' }) }),
    'Waiting for the first scan.',
  ],
  ['stale', inProd({ git: stale, drift: stale }), 'Last scanned 3 h ago: timed out.'],
  [
    'repository down',
    inProd({ git: down('no such host') }),
    /Cannot read the repository since .*\d\d:\d\d: no such host\./,
  ],
  [
    'render failed',
    {
      owners: [
        owner({
          status: 'failed',
          problems: [problem('Bad indentation.', { file: 'a.yaml', line: 3 })],
        }),
      ],
    },
    /1\.4\.2.*Cannot render shop\/cart: Bad indentation \(a\.yaml:3\)\./,
  ],
  [
    'source not at hand',
    { owners: [owner({ status: 'external' })] },
    'shop/cart is not rendered: its source is not at hand.',
  ],
  [
    'chart not expanded',
    { owners: [owner(), unfetchedRelease()] },
    'Workloads not checked: charts.example.com is not allowed. Diffs show values only.',
  ],
  [
    'no match',
    inProd({ match: none }),
    /Nothing is named cart\..*plumbline\/objects: Deployment\/shop\/carts/,
  ],
  [
    'repository not registered yet',
    inProd(
      { match: none },
      { gaps: { clusters: [problem('It is not registered yet.', { code: 'not-registered' })] } },
    ),
    'It is not registered yet.',
  ],
  [
    'no match, renders failed',
    inProd({ match: { ...none, unrendered: { Kustomization: 2 } } }),
    'Not found, but 2 Kustomizations did not render.',
  ],
  [
    'ambiguous',
    inProd({
      match: { status: 'ambiguous', candidates: [ownerRef(), ownerRef('prod', 'cart', 'old')] },
    }),
    /cart is in 2 namespaces\..*kustomizations: shop\/cart.*kustomizations: old\/cart/,
  ],
  [
    'bad annotation',
    inProd({
      match: {
        status: 'bad-annotation',
        annotation: 'plumbline/objects',
        message: 'Job/a/b selects nothing.',
      },
    }),
    'plumbline/objects: Job/a/b selects nothing.',
  ],
  [
    'many clusters',
    {
      clusters: [...'abcdefghijkl'].map((name, index) =>
        cluster({ name, counts: { openFindings: Number(index > 7) } }),
      ),
    },
    '9 more, 1 with drift',
  ],
  [
    'no connection',
    inProd({ drift: scan({ status: 'unavailable' }) }),
    'Drift not checked: no connection.',
  ],
  [
    'cluster down',
    inProd({ drift: down('401 Unauthorized') }),
    /Drift unknown.*Cannot read prod since .*\d\d:\d\d: 401 Unauthorized\./,
  ],
  [
    'cluster 403',
    unobserved(3, 'forbidden', 'may not list Secrets in shop'),
    '3 of 8 objects not checked: may not list Secrets in shop.',
  ],
  ['every cluster hidden from the user', { clusters: [] }, 'You may not see this.'],
  [
    'restricted',
    inProd({ restricted: true }),
    /This covers only what you may see\..*No drift in the 8 objects you may see/,
  ],
  [
    'restricted, no match',
    inProd({ restricted: true, match: none }),
    'Nothing that you may see is named cart.',
  ],
  [
    'applies to another cluster',
    unobserved(8, 'remote-cluster', ''),
    'Drift not checked: shop/cart applies through a kubeconfig of its own.',
  ],
  ['drift', inProd({ counts: { openFindings: 2, acceptedFindings: 1 } }), '2 drifted, 1 accepted'],
];

/** States of Flux and of pull requests, which leave the verdict on drift as it is. */
const BESIDE_DRIFT = [
  ['scanning', inProd({ git: scan({ scanning: true }) }), /Scanning… Scanned 2 min ago.*1\.4\.2/],
  ['values unknown', inProd({ counts: { uncheckedValues: 2 } }), '2 values not checked.'],
  [
    'forge down',
    inProd({ pullRequests: down('502 Bad Gateway') }),
    'Pull requests unknown: 502 Bad Gateway.',
  ],
  [
    'pull request broken',
    withPullRequest({ status: 'broken', problems: [problem('Bad YAML', { side: 'head' })] }),
    /#43.*Breaks the render: Bad YAML/,
  ],
  ['pull request in conflict', withPullRequest({ status: 'conflict' }), /#43.*Has a conflict/],
  ['pull request forked', withPullRequest({ status: 'fork' }), /#43.*From a fork, not rendered/],
  [
    'suspended',
    { owners: [owner({ suspended: true })] },
    /What resuming will change.*Suspended: merges are not applied, drift is not reverted\./,
  ],
  [
    'reconciling',
    {
      owners: [owner({ live: { state: 'reconciling', message: `Applying revision ${REVISION}` } })],
    },
    'Applying 9b1d4e7',
  ],
  [
    'failing',
    { owners: [owner({ live: { state: 'failing', message: 'health check failed' } })] },
    'Not ready: health check failed.',
  ],
  [
    'behind',
    inProd(
      { counts: { unappliedChanges: 2 } },
      {
        owners: [owner({ live: { state: 'ready', appliedRevision: REVISION, commitsBehind: 3 } })],
      },
    ),
    /Applied 9b1d4e7, 3 commits behind main.*2 changes merged, not yet applied/,
  ],
  ['up to date', {}, /Ready.*Applied 3f2a1c9, up to date with main/],
  ['nothing pending', {}, 'No pull request changes this.'],
  ['all checked', {}, 'No drift in 8 objects'],
];

async function show(client) {
  await renderForCart(<GitOpsCard />, client);
  await screen.findByText('GitOps');
  await waitFor(() => expect(screen.queryByRole('progressbar')).toBeNull());
}

const greens = () => document.querySelectorAll('[data-tone=clean]');

describe('the states of the card', () => {
  it.each(NEVER_GREEN)('%s has its own words, and is not green', async (_, data, words) => {
    await show(fakeClient(data));
    expect(document.body).toHaveTextContent(words);
    expect(greens()).toHaveLength(0);
  });

  it.each(BESIDE_DRIFT)('%s has its own words, beside a clean check', async (_, data, words) => {
    await show(fakeClient(data));
    expect(document.body).toHaveTextContent(words);
    expect([...greens()].map(({ textContent }) => textContent)).toEqual(['No drift in 8 objects']);
  });

  it('tells a refused user no name and no count', async () => {
    const client = fakeClient();
    client.listClusters.mockRejectedValue(await refusal(403, 'Not allowed on prod'));
    await show(client);
    expect(document.body).toHaveTextContent(/^GitOpsYou may not see this\.$/);
  });

  it('greys only the answers of the scan that is stale', async () => {
    await show(fakeClient(inProd({ drift: stale })));
    const isGrey = text => screen.getByText(text).closest('.outdated') !== null;
    expect(['1.4.2', 'Ready', 'Drift unknown'].map(isGrey)).toEqual([false, true, true]);
  });

  it('does not say that nothing is pending while the forge is down', async () => {
    await show(fakeClient(inProd({ pullRequests: down('502') })));
    expect(screen.queryByText('No pull request changes this.')).toBeNull();
  });

  it('links a suspended Kustomization to what resuming will change', async () => {
    await show(fakeClient({ owners: [owner({ suspended: true })] }));
    expect(screen.getByRole('link', { name: 'What resuming will change' })).toHaveAttribute(
      'href',
      '/cart/gitops?cluster=prod#unapplied',
    );
  });

  it('finds the one failing Kustomization at the end of many', async () => {
    const owners = Array.from({ length: 120 }, (_, n) =>
      owner({ ref: ownerRef('prod', `app-${n}`) }),
    );
    owners[119].live = { state: 'failing', message: 'timeout' };
    await show(fakeClient({ owners, pageSize: 50 }));
    expect(document.body).toHaveTextContent(/and 118 more.*shop\/app-119: Not ready: timeout\./);
  });
});
