import { createServiceFactory } from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { startControlPlane, startGitea, TestRepository, waitFor } from '@plumbline/sandbox';
import { parse, stringify } from 'yaml';
import { cartOverlay, deployment, fleet, kustomization, teamBuild } from './__testUtils__/fleet';
import { recordAudit } from './__testUtils__/recordAudit';
import { of, startPlugin } from './__testUtils__/startPlugin';

jest.setTimeout(240_000);

const ada = { token: mockCredentials.user.token('user:default/ada') };
const bob = { token: mockCredentials.user.token('user:default/bob') };
const FED = {
  'apps/prod/team.yaml': `${kustomization('team', './team')}  postBuild: { substituteFrom: [{ kind: Secret, name: vars }] }\n`,
  'team/mailer.yaml': deployment('mailer', 'mailer:${TAG}'),
};

let cluster;
let gitea;
let remote;
let repository;
let plugin;
const { audited, auditor } = recordAudit();
let events;

async function start({ rules = [], readSecrets = true, comment = false, ...options } = {}) {
  events = mockServices.events();
  const connection = { kubeconfig: cluster.viewerKubeconfig, readSecrets };
  const prod = { repository: remote.url, path: 'clusters/prod', connection };
  const started = await startPlugin({
    database: 'postgres',
    features: [
      auditor,
      createServiceFactory({ service: eventsServiceRef, deps: {}, factory: () => events }),
    ],
    config: {
      integrations: { gitea: [gitea.integration] },
      plumbline: { clusters: { prod }, rules, pullRequests: { comment } },
    },
    ...options,
  });
  await started.settled();
  return started;
}
async function restart(options) {
  await plugin.stop({ keepFolder: true });
  plugin = await start({ folder: plugin.folder, ...options });
}
async function merge(files) {
  repository.commit(files);
  await remote.push(repository, 'main');
}
const kubectl = (...args) => cluster.kubectl('--namespace=shop', ...args);
const reconcile = () => cluster.reconcile({ repository, entry: 'clusters/prod' });
const findings = async (query = {}) => (await plugin.client.listFindings(query)).items;
const counts = async name => (await plugin.client.listClusters(of(name))).items[0].counts;
const accept = ({ id, digest }, rest) =>
  plugin.client.accept({ findings: [{ id, digest }], reason: 'Billing', ...rest }, ada);

beforeAll(async () => {
  [cluster, gitea] = await Promise.all([startControlPlane(), startGitea()]);
  repository = new TestRepository({ ...fleet, ...FED });
  repository.commitOn('adopt', { 'overlays/cart/kustomization.yaml': cartOverlay('9.9.9') });
  repository.commitOn('update', {
    'overlays/cart/kustomization.yaml': cartOverlay('1.5.0'),
    'apps/prod/kustomization.yaml': 'resources: [cart.yaml, team.yaml, other.yaml]\n',
    'apps/prod/other.yaml': deployment('other', 'other:1'),
  });
  repository.commitOn('scale', {
    'base/cart/deployment.yaml': deployment('cart', 'cart:0.0.0').replace(
      'replicas: 2',
      'replicas: 3',
    ),
  });
  remote = await gitea.createRepository('fleet');
  await remote.push(repository);
  for (const head of ['adopt', 'update', 'scale']) {
    await remote.openPullRequest({ head, title: head });
  }
  const metadata = { name: 'vars', namespace: 'flux-system' };
  await cluster.apply([
    { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { TAG: 'planted-tag' } },
  ]);
  await reconcile();
  await kubectl('set', 'image', 'deployment/cart', 'app=cart:9.9.9');
  await kubectl('set', 'image', 'deployment/mailer', 'app=mailer:planted-live');
  await kubectl('rollout', 'restart', 'deployment/cart');
  plugin = await start({ comment: true });
});

afterAll(async () => {
  await plugin?.stop();
  await Promise.all([cluster?.stop(), gitea?.stop(), repository?.remove()]);
});

describe('drift beside pull requests', () => {
  it('names those that touch its field', async () => {
    const [restarted, image] = await findings(of('cart'));

    expect(restarted.pullRequests).toEqual([]);
    expect(image.pullRequests).toMatchObject([
      {
        number: 2,
        title: 'update',
        effect: 'overwrites',
        url: expect.stringContaining('/pulls/2'),
      },
      { number: 1, title: 'adopt', effect: 'adopts' },
    ]);
  });

  it('is among their consequences', async () => {
    const aboutDrift = ([change]) =>
      change.consequences.filter(({ code }) => code.endsWith('-drift'));
    const { items } = await plugin.client.listPullRequests(of('cart'));
    const changes = await plugin.client.listChanges({ pullRequest: items[1].id });

    expect(items.map(({ highlights }) => aboutDrift(highlights).map(({ code }) => code))).toEqual([
      [],
      ['overwrites-drift'],
      ['adopts-drift'],
    ]);
    expect(aboutDrift(changes.items)).toEqual([
      {
        code: 'overwrites-drift',
        severity: 'warning',
        message:
          'Overwrites a live change to Deployment shop/cart: spec.template.spec.containers[name=app].image',
      },
    ]);
  });

  it('is in their comments, which follow it as it changes', async () => {
    const commentOn = async number =>
      (await gitea.api('GET', `/repos/${remote.fullName}/issues/${number}/comments`))[0]?.body;
    await waitFor(
      'the comment',
      async () => /Adopts a live change/.test(await commentOn(1)) || plugin.scan(),
    );

    await kubectl('set', 'image', 'deployment/cart', 'app=cart:8.8.8');
    await waitFor(
      'its edit',
      async () => /Overwrites a live change/.test(await commentOn(1)) || plugin.scan(),
    );

    expect(await commentOn(1)).not.toMatch(/Adopts|8\.8\.8/);
    expect(await commentOn(3)).not.toContain('live change');
  });
});

describe('a new configuration', () => {
  let before;

  beforeAll(async () => {
    before = await findings(of('mailer'));
    await restart({
      readSecrets: false,
      rules: [{ preset: 'rollout-restart' }, { reason: 'Typo', path: ['spec'] }],
    });
  });

  it('holds findings back by its rules, and lists them', async () => {
    const held = await plugin.client.listFindings({ state: ['held'] });

    expect(held.items).toMatchObject([
      { manager: 'kubectl-rollout', rule: { preset: 'rollout-restart' } },
    ]);
    expect(held.problems).toContainEqual(
      expect.objectContaining({
        code: 'invalid-config',
        message: expect.stringContaining('plumbline.rules[1].path is not a known key'),
      }),
    );
    expect(await counts('cart')).toMatchObject({ openFindings: 1, heldFindings: 1 });
  });

  it('clears no finding whose field merely became a value not checked', async () => {
    expect(before).toHaveLength(1);
    expect(await findings(of('mailer'))).toEqual(before);
    expect(await counts('mailer')).toMatchObject({ uncheckedValues: 1, unobservedObjects: 0 });
  });
});

describe('an acceptance', () => {
  const label = async () => {
    await kubectl('label', 'configmap', '--selector=kustomize.toolkit.fluxcd.io/name', 'team=pay');
    await plugin.scan();
    return (await findings(of('search')))[0];
  };
  let first;

  it('survives a rescan, which a merge brings about to show what is not yet applied', async () => {
    first = await label();
    await accept(first, { expiresAt: '2999-01-01' });
    await merge({ 'team/kustomization.yaml': teamBuild('next') });
    await events.publish({
      topic: 'gitea',
      eventPayload: { repository: { html_url: remote.url } },
    });
    await plugin.settled();

    expect(await findings(of('search'))).toMatchObject([{ id: first.id, state: 'accepted' }]);
    const unapplied = await plugin.client.listUnappliedChanges(of('search'));
    expect(unapplied.complete).toBe(true);
    expect(unapplied.items[0].consequences[0].code).toBe('overwrites-drift');
    expect(unapplied.items.flatMap(({ fields }) => fields)).toContainEqual(
      expect.objectContaining({ path: 'data.mode', before: 'live', after: 'next' }),
    );
    expect([
      (await counts('search')).unappliedChanges,
      (await counts('cart')).unappliedChanges,
    ]).toEqual([2, 0]);
  });

  it("is listed beside a merged removal of its entity's namespace", async () => {
    await merge({ 'clusters/prod/shop.yaml': null });
    await plugin.scan();
    const { items } = await plugin.client.listUnappliedChanges(of('cart'));
    await merge({ 'clusters/prod/shop.yaml': fleet['clusters/prod/shop.yaml'] });

    expect(items).toMatchObject([{ action: 'removed', object: { kind: 'Namespace' } }]);
  });

  it('survives a new hash suffix', async () => {
    await reconcile();
    const renamed = await label();

    expect(renamed).toMatchObject({ id: first.id, state: 'accepted' });
    expect(renamed.object.name).not.toBe(first.object.name);
    expect((await plugin.client.listUnappliedChanges()).items).toEqual([]);
  });

  it('survives a change of owner', async () => {
    await merge({
      'apps/prod/team.yaml': FED['apps/prod/team.yaml'].replace('name: team', 'name: crew'),
    });
    await reconcile();
    await plugin.scan();

    expect(await findings(of('search'))).toMatchObject([
      {
        id: first.id,
        state: 'accepted',
        owner: { name: 'crew' },
        acceptance: { owner: { name: 'team' } },
      },
    ]);
  });
});

describe('the baseline file', () => {
  let file;
  let other;
  const history = async ({ client }) => (await client.listAcceptances()).items;

  beforeAll(async () => {
    const { acceptanceIds } = await accept((await findings(of('cart')))[0], {
      reason: 'Two\nlines: #1',
    });
    await plugin.client.revoke({ acceptanceIds, reason: 'Over' }, ada);
    file = await plugin.client.exportBaseline();
    other = await start();
  });
  afterAll(() => other?.stop());

  it('can be kept to one entity', async () => {
    expect(parse(file).acceptances).toHaveLength(2);
    expect(parse(await plugin.client.exportBaseline(of('search'))).acceptances).toHaveLength(1);
  });

  it.each([
    ['is not the id of this cluster, object, path and kind', { path: 'spec.harmless' }],
    ['is not a current finding', { id: '0'.repeat(32), object: undefined }],
    ['expiresAt must be a date', { expiresAt: 'soon' }],
  ])('is imported all or none: %s', async (fault, edit) => {
    const { schemaVersion, acceptances } = parse(file);
    const edited = stringify({
      schemaVersion,
      acceptances: [acceptances[0], { ...acceptances[1], ...edit }],
    });
    const refusal = await other.client.importBaseline(edited).catch(error => error);

    expect(refusal.statusCode).toBe(400);
    expect(refusal.cause.message).toMatch(new RegExp(`Line \\d+: .*${fault}`));
    expect(await history(other)).toEqual([]);
  });

  it('brings the whole history to another backend, once, and says who brought it', async () => {
    const [revoked, standing] = await history(plugin);
    const all = {
      acceptanceIds: [standing.id, revoked.id],
      revokedIds: [revoked.id],
      warnings: [],
    };
    expect(await other.client.importBaseline(file, { dryRun: true }, bob)).toMatchObject(all);
    expect(await history(other)).toEqual([]);

    expect(await other.client.importBaseline(file, {}, bob)).toMatchObject(all);
    expect(audited.at(-1)).toMatchObject({ actionType: 'import', ...all });
    const imported = { by: 'user:default/bob' };
    expect(await history(other)).toMatchObject([
      { id: revoked.id, imported, revocation: { ...revoked.revocation, imported } },
      { id: standing.id, imported, acceptedBy: 'user:default/ada' },
    ]);
    expect(await other.client.exportBaseline()).toBe(file);
    expect((await other.client.listFindings(of('search'))).items[0].state).toBe('accepted');
    expect(await other.writesDuring(() => other.client.importBaseline(file))).toEqual([]);
  });

  it('may be written by hand, with an id and a digest alone', async () => {
    const [{ id, digest }] = (await other.client.listFindings(of('cart'))).items;
    const written = stringify({ schemaVersion: 1, acceptances: [{ id, digest }] });

    expect((await other.client.importBaseline(written, {}, bob)).acceptanceIds).toHaveLength(1);
    expect((await other.client.importBaseline(written)).acceptanceIds).toEqual([]);
    expect((await history(other))[0]).toMatchObject({
      acceptedBy: 'user:default/bob',
      object: { name: 'cart' },
    });
  });

  it('holds no secret, and nor does an answer, the database or the log', async () => {
    const routes = [
      'clusters',
      'owners',
      'objects',
      'pull-requests',
      'changes?unapplied',
      'findings',
      'acceptances',
    ];
    const answers = routes.map(async route => (await fetch(`${plugin.url}/${route}`)).text());
    const everything = [
      file,
      ...(await Promise.all(answers)),
      JSON.stringify(audited),
      await plugin.dump(),
      await other.dump(),
      ...plugin.log,
      ...other.log,
    ];

    expect(await answers[5]).toContain('$hidden');
    expect(everything.join()).not.toMatch(/planted|cGxhbnRlZC/);
  });
});
