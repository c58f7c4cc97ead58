import { mockServices } from '@backstage/backend-test-utils';
import { deployment, kustomization } from './__testUtils__/fleet';
import { startEstate } from './__testUtils__/startEstate';
import { of } from './__testUtils__/startPlugin';
import { createPlumblineConditionalDecision, plumblineConditions } from './index';

jest.setTimeout(180_000);

const { inCluster, inNamespace, deployedBy } = plumblineConditions;
const IN_SHOP = inNamespace({ namespaces: ['shop'] });
const IN_STAGING = inCluster({ clusters: ['stag*'] });
const BY_CART = deployedBy({ kustomizations: ['flux-system/cart'] });
const GREEDY = { entity: 'system:default/greedy' };
const LISTS = [
  'listClusters',
  'listOwners',
  'listObjects',
  'listFiles',
  'listEntities',
  'listApps',
  'listPullRequests',
  'listUnappliedChanges',
  'listFindings',
  'listAcceptances',
];

let estate;
let client;
/** The conditions on `read`, `accept` and `scan`. Without any, each is allowed. */
let policy = {};
let findings;
let pulls;
let vaultAcceptance;

const accept = (...names) =>
  client.accept({
    findings: names.map(name => ({ id: findings[name].id, digest: findings[name].digest })),
    reason: 'Why',
  });
const drifted = async query =>
  (await client.listFindings(query)).items.map(({ object }) => object.name).sort();
const statusOf = request =>
  request.then(
    () => 'done',
    error => error.statusCode ?? error,
  );

beforeAll(async () => {
  const permissions = mockServices.permissions.mock({
    authorizeConditional: async queries =>
      queries.map(({ permission }) => {
        const conditions = policy[permission.name.replace('plumbline.', '')];
        return conditions
          ? createPlumblineConditionalDecision(permission, conditions)
          : { result: 'ALLOW' };
      }),
  });
  estate = await startEstate({ database: 'postgres', features: [permissions.factory] });
  client = estate.client;
  const byKey = ({ items }, keyOf) => Object.fromEntries(items.map(it => [keyOf(it), it]));
  findings = byKey(await client.listFindings(), it => it.object.name);
  pulls = byKey(await client.listPullRequests(), it => it.title);
  [vaultAcceptance] = (await accept('vault')).acceptanceIds;
});
afterEach(() => {
  policy = {};
});
afterAll(() => estate?.stop());

describe('conditions on reading', () => {
  it.each([
    [IN_SHOP, ['cart', 'search']],
    [BY_CART, ['cart']],
    [deployedBy({ kustomizations: ['*/apps'] }), ['cart', 'search', 'vault']],
    [{ not: IN_SHOP }, ['vault']],
    [{ allOf: [IN_SHOP, { not: BY_CART }] }, ['search']],
    [{ anyOf: [IN_STAGING, BY_CART] }, ['cart']],
    [IN_STAGING, []],
  ])('leave the findings that fit, in lists and counts, case %#', async (read, expected) => {
    policy = { read };
    const counts = (await client.listClusters()).items.map(it => it.counts);

    expect(await drifted()).toEqual(expected);
    expect((await client.listFindings({ limit: 1 })).totalItems).toBe(expected.length);
    expect(counts.reduce((sum, it) => sum + it.openFindings + it.acceptedFindings, 0)).toBe(
      expected.length,
    );
  });

  it.each([[IN_SHOP], [BY_CART], [IN_STAGING]])(
    'let no answer name what they hide, whatever an annotation selects, case %#',
    async read => {
      const everything = async () =>
        JSON.stringify([
          await client.exportBaseline(),
          await client.listFiles({ unread: true }),
          await client.listOwners({ unclaimed: true }),
          await client.listChanges({ pullRequest: pulls['Update both'].id }).catch(String),
          ...(await Promise.all(LISTS.flatMap(list => [client[list](), client[list](GREEDY)]))),
        ]);
      expect(await everything()).toMatch(/vault/);

      policy = { read };

      // Who sees a cluster whole sees the title of every pull request to its branch.
      const seen = (await everything()).replaceAll(
        read === IN_STAGING ? 'Update the vault' : '\0',
        '',
      );
      expect(seen.match(/.{0,80}(vault|bank).{0,40}/g)).toBeNull();
    },
  );

  it("count only the changes that they leave, and hide another team's pull request", async () => {
    policy = { read: IN_SHOP };
    const { items } = await client.listPullRequests(of('cart'));

    expect(items.map(it => [it.title, it.changeCount, it.otherChangeCount])).toEqual([
      ['Update both', 1, 0],
      ['Update cart', 1, 0],
    ]);
  });

  it('do not let a diff that they empty pass for one without changes', async () => {
    policy = { read: IN_SHOP };

    expect(await client.listChanges({ pullRequest: pulls['Update the vault'].id })).toMatchObject({
      items: [],
      problems: [{ code: 'restricted' }],
    });
  });

  it('keep the lines of a hidden object hidden', async () => {
    const { items } = await client.listObjects();
    const query = {
      object: items.find(it => it.ref.namespace === 'bank').id,
      path: 'spec.replicas',
    };
    expect(await statusOf(client.listOrigins(query))).toBe('done');

    policy = { read: IN_SHOP };

    expect(await statusOf(client.listOrigins(query))).toBe(404);
  });

  it('refuse a cluster that they rule out, whether or not it exists', async () => {
    policy = { read: IN_STAGING };

    expect((await client.listClusters()).items).toMatchObject([
      { name: 'staging', restricted: true },
    ]);
    expect(await statusOf(client.listFindings({ cluster: 'prod' }))).toBe(403);
    expect(await statusOf(client.listFindings({ cluster: 'absent' }))).toBe(403);
  });

  it('call no file unread that a hidden owner may read', async () => {
    policy = { read: IN_STAGING };

    expect(await client.listFiles({ unread: true })).toMatchObject({ items: [], complete: false });
  });
});

describe('conditions on accepting', () => {
  it('say which findings may be accepted, whatever an annotation selects', async () => {
    policy = { accept: BY_CART };
    const { items } = await client.listFindings(GREEDY);

    expect(items.filter(it => it.mayAccept).map(it => it.object.name)).toEqual(['cart']);
    expect((await client.listAcceptances()).items).toMatchObject([{ mayRevoke: false }]);
  });

  it('refuse a whole call for one finding beyond them', async () => {
    policy = { accept: BY_CART };

    expect(await statusOf(accept('cart', 'search'))).toBe(403);
    expect(await drifted({ state: ['open'] })).toEqual(['cart', 'search']);
    expect(await statusOf(accept('cart'))).toBe('done');
  });

  it.each([
    [{ accept: IN_SHOP }, 403, 403],
    [{ read: IN_SHOP, accept: IN_SHOP }, 409, 404],
    [{ read: IN_SHOP }, 409, 404],
  ])(
    'refuse what may be seen, and deny that the rest exists, case %#',
    async (given, ...statuses) => {
      policy = given;

      expect([
        await statusOf(accept('vault')),
        await statusOf(client.revoke({ acceptanceIds: [vaultAcceptance], reason: 'Why' })),
      ]).toEqual(statuses);
    },
  );

  it('rule out an import', async () => {
    policy = { accept: IN_SHOP };

    expect(await statusOf(client.importBaseline(await client.exportBaseline()))).toBe(403);
  });
});

it('scans only the clusters that the conditions name, and says which', async () => {
  policy = { scan: IN_STAGING };

  expect((await client.listClusters()).items.map(it => it.mayScan)).toEqual([false, true]);
  expect(await statusOf(client.requestScan({ cluster: 'prod' }))).toBe(403);
  expect(await statusOf(client.requestScan({ cluster: 'staging' }))).toBe('done');
});

describe('a pull request that adds a Kustomization which does not render', () => {
  let pullRequest;
  const errorsOf = async query =>
    (await client.listChanges({ pullRequest, cluster: 'prod', ...query })).problems
      .filter(({ severity }) => severity === 'error')
      .map(({ code, owner }) => owner?.name ?? code);

  beforeAll(async () => {
    pullRequest = await estate.propose('wishlist', {
      'apps/prod/kustomization.yaml': 'resources: [cart.yaml, team.yaml, vault.yaml, new.yaml]\n',
      'apps/prod/new.yaml': kustomization('wishlist', './absent'),
    });
  });

  it.each([
    [deployedBy({ kustomizations: ['*/apps'] }), {}, ['wishlist']],
    [IN_SHOP, {}, ['hidden-failure']],
    [IN_SHOP, of('wishlist'), ['hidden-failure']],
    [IN_SHOP, of('cart'), []],
    [BY_CART, {}, []],
  ])('is in doubt for those whose objects it may hold, case %#', async (read, query, expected) => {
    policy = { read };

    expect(await errorsOf(query)).toEqual(expected);
  });
});

it.each([[IN_SHOP], [IN_STAGING]])('names no file of a conflict, case %#', async read => {
  await estate.merge({
    'vault/deployment.yaml': deployment('vault', 'vault:9').replace('shop', 'bank'),
    'note.txt': JSON.stringify(read),
  });
  const problems = async () =>
    (await client.listChanges({ pullRequest: pulls['Update both'].id })).problems;
  expect(JSON.stringify(await problems())).toContain('vault/deployment.yaml');

  policy = { read };

  expect(await problems()).toMatchObject([{ code: 'merge-conflict' }, { code: 'restricted' }]);
  expect(JSON.stringify(await problems())).not.toContain('vault');
});

describe('a hidden Kustomization that has never rendered', () => {
  const codesOf = ({ problems }) => problems.map(({ code }) => code);
  const prod = { cluster: 'prod' };

  beforeAll(() => estate.merge({ 'clusters/prod/loans.yaml': kustomization('loans', './absent') }));

  it('leaves drift in doubt, but not that of an entity which is found', async () => {
    policy = { read: IN_SHOP };

    expect(codesOf(await client.listFindings(prod))).toEqual(['hidden-failure']);
    expect(codesOf(await client.listUnappliedChanges(prod))).toEqual(['hidden-failure']);
    expect(codesOf(await client.listFindings({ ...prod, ...of('cart') }))).toEqual([]);
  });

  it('leaves in doubt an entity with an entry that selects nothing', async () => {
    policy = { read: IN_SHOP };

    expect(codesOf(await client.listFindings({ ...prod, entity: 'api:default/pair' }))).toEqual([
      'hidden-failure',
    ]);
  });
});

it('says that an owner fails, but not why, to one who sees only a part of it', async () => {
  await estate.merge({ 'clusters/prod/bank-details.yaml': 'kind: [\n' });
  expect(JSON.stringify(await client.listOwners())).toContain('bank-details');

  policy = { read: IN_SHOP };
  const page = await client.listOwners({ cluster: 'prod' });

  expect([page.complete, page.items[0].status]).toEqual([false, 'failed']);
  expect(JSON.stringify(page)).not.toContain('bank');
});
