import { readFileSync, writeFileSync } from 'node:fs';
import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import kubernetesPlugin from '@backstage/plugin-kubernetes-backend';
import notificationsPlugin from '@backstage/plugin-notifications-backend';
import { DefaultNotificationService } from '@backstage/plugin-notifications-node';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import scaffolderModule from '@plumbline/backstage-plugin-scaffolder-backend-module';
import { startControlPlane, TestRepository } from '@plumbline/sandbox';
import { parse, stringify } from 'yaml';
import { fleet, PLANTED_SECRET } from './__testUtils__/fleet';
import { recordAudit } from './__testUtils__/recordAudit';
import { component, of, startPlugin } from './__testUtils__/startPlugin';

jest.setTimeout(180_000);

const owned = (name, ...teams) => ({
  ...component(name),
  relations: teams.map(it => ({ type: 'ownedBy', targetRef: `group:default/${it}` })),
});

let cluster;
let repository;

/** Starts the plugin with a cluster for each connection, and waits for its scans. */
async function start(
  connections,
  { features = [], config, scheduler = mockServices.scheduler(), ...options } = {},
) {
  const clusters = Object.entries(connections).map(([name, connection]) => [
    name,
    { repository: `file://${repository.path}`, path: 'clusters/prod', connection },
  ]);
  const plugin = await startPlugin({
    features: [scheduler.factory(), ...features],
    config: { plumbline: { clusters: Object.fromEntries(clusters) }, ...config },
    ...options,
  });
  await plugin.settled();
  return { ...plugin, notify: () => scheduler.triggerTask('notify') };
}

/** The viewer's kubeconfig, with the token behind a credential helper, as clouds have it. */
function kubeconfigWithHelper() {
  const config = parse(readFileSync(cluster.viewerKubeconfig, 'utf8'));
  const apiVersion = 'client.authentication.k8s.io/v1';
  const credential = { apiVersion, kind: 'ExecCredential', status: config.users[0].user };
  config.users[0].user = {
    exec: { apiVersion, command: 'echo', args: [JSON.stringify(credential)] },
  };
  const file = `${cluster.viewerKubeconfig}-helper`;
  writeFileSync(file, stringify(config));
  return file;
}

beforeAll(async () => {
  cluster = await startControlPlane();
  repository = new TestRepository(fleet);
  await cluster.reconcile({ repository, entry: 'clusters/prod' });
});
afterAll(() => Promise.all([cluster?.stop(), repository?.remove()]));

describe("beside Backstage's Kubernetes and notifications plugins", () => {
  let plugin;
  const team = (name, member) => ({
    ...component(name),
    kind: 'Group',
    relations: [{ type: 'hasMember', targetRef: `user:default/${member}` }],
  });
  const entities = [
    owned('cart', 'shop'),
    owned('search', 'shop'),
    owned('mailer', 'post', 'ops'),
    team('shop', 'ada'),
    team('post', 'bob'),
    team('ops', 'eve'),
  ];

  const label = (...args) => cluster.kubectl('label', '--overwrite', '--namespace=shop', ...args);
  const inbox = async user => {
    const headers = { authorization: mockCredentials.user.header(`user:default/${user}`) };
    const response = await fetch(plugin.url.replace(/plumbline$/, 'notifications'), { headers });
    return (await response.json()).notifications.map(({ payload }) => payload);
  };

  beforeAll(async () => {
    await label('deployment/cart', 'deployment/search', 'team=platform', 'tier=web');
    const { clusters, users } = parse(readFileSync(cluster.viewerKubeconfig, 'utf8'));
    const server = { url: cluster.url, caFile: clusters[0].cluster['certificate-authority'] };
    const known = [
      {
        ...server,
        name: 'prod-eu',
        authProvider: 'serviceAccount',
        serviceAccountToken: users[0].user.token,
      },
      { ...server, name: 'revoked', authProvider: 'serviceAccount', serviceAccountToken: 'old' },
      { ...server, name: 'personal', authProvider: 'oidc', oidcTokenProvider: 'okta' },
    ];
    const connections = {
      prod: { kubernetes: 'prod-eu', readSecrets: true },
      revoked: { kubernetes: 'revoked' },
      personal: { kubernetes: 'personal' },
      typo: { kubernetes: 'prod-ue' },
    };
    plugin = await start(connections, {
      entities,
      features: [kubernetesPlugin, notificationsPlugin],
      config: {
        kubernetes: {
          serviceLocatorMethod: { type: 'multiTenant' },
          clusterLocatorMethods: [{ type: 'config', clusters: known }],
        },
      },
    });
  });
  afterAll(async () => {
    await plugin?.stop();
    await label('deployment', '--all', 'team-', 'tier-');
  });

  it('scans a cluster of the Kubernetes plugin', async () => {
    expect(await plugin.client.listFindings({ ...of('cart'), cluster: 'prod' })).toMatchObject({
      items: [{ path: 'metadata.labels.team', interval: '1h' }, { path: 'metadata.labels.tier' }],
      complete: true,
    });
  });

  it.each([
    ['personal', 'unavailable', 'signs in as the user (authProvider: oidc)'],
    ['revoked', 'failed', 'answered 401'],
    ['typo', 'failed', 'has no cluster named prod-ue'],
  ])('says why %s is %s', async (name, status, cause) => {
    expect((await plugin.client.listClusters({ cluster: name })).items[0].drift).toMatchObject({
      status,
      cause: expect.stringContaining(cause),
    });
    expect((await plugin.client.listFindings({ cluster: name })).complete).toBe(false);
  });

  it('tells a team of all its new drift in one notification, once, and no other team', async () => {
    await plugin.notify();
    await label('deployment/cart', 'team=security');
    await plugin.scan();
    await plugin.notify();

    expect(await inbox('ada')).toMatchObject([
      { title: 'New drift in cart, search', link: '/catalog/default/component/cart/gitops' },
    ]);
    expect(await inbox('bob')).toEqual([]);
    expect(await plugin.writesDuring(plugin.notify)).toEqual([]);
  });

  it('warns of an acceptance that is about to expire', async () => {
    const [{ id, digest }] = (await plugin.client.listFindings(of('cart'))).items;
    const inDays = days => new Date(Date.now() + days * 86_400_000).toISOString();
    const acceptance = { id, digest, acceptedAt: inDays(-28), expiresAt: inDays(2) };
    await plugin.client.importBaseline(
      JSON.stringify({ schemaVersion: 1, acceptances: [acceptance] }),
    );
    await plugin.notify();
    await plugin.notify();

    expect((await inbox('ada')).filter(({ topic }) => topic === 'expiry')).toMatchObject([
      {
        title: 'Accepted drift in cart reopens soon',
        link: '/catalog/default/component/cart/gitops',
      },
    ]);
  });

  it('tries again for a team that could not be told, and not for one that was', async () => {
    const send = jest.spyOn(DefaultNotificationService.prototype, 'send');
    send.mockRejectedValueOnce(new Error('status 503'));
    await label('deployment/mailer', 'team=platform');
    await plugin.scan();
    for (let round = 0; round < 3; round++) {
      await plugin.notify();
    }
    const told = send.mock.calls.map(([{ recipients }]) => recipients.entityRef);
    send.mockRestore();

    expect(told).toEqual(['post', 'ops', 'post'].map(name => `group:default/${name}`));
    expect(await inbox('bob')).toMatchObject([{ title: 'New drift in mailer' }]);
  });
});

describe('drift and its baseline, with a kubeconfig and a Git server that has no forge', () => {
  let plugin;
  const { audited, auditor } = recordAudit();
  const actions = [];
  const ada = { token: mockCredentials.user.token('user:default/ada') };
  const connections = () => ({ prod: { kubeconfig: kubeconfigWithHelper(), readSecrets: true } });

  /** Runs a scaffolder action in a task of Bob's, and gives its outputs. */
  async function runAction(name, input, isDryRun) {
    const outputs = {};
    await actions
      .find(({ id }) => id === `plumbline:baseline:${name}`)
      .handler({
        input,
        isDryRun,
        logger: mockServices.logger.mock(),
        output: (key, value) => Object.assign(outputs, { [key]: value }),
        getInitiatorCredentials: async () => mockCredentials.user('user:default/bob'),
      });
    return outputs;
  }
  const label = async (target, pair) => {
    await cluster.kubectl('label', '--overwrite', '--namespace=shop', target, pair);
    await plugin.scan();
  };
  const findings = async (query = {}) => (await plugin.client.listFindings(query)).items;
  const finding = async kind =>
    (await findings(of('cart'))).find(({ object }) => object.kind === kind);
  const seen = (...all) => all.map(({ id, digest }) => ({ id, digest }));
  const history = async () => (await plugin.client.listAcceptances(of('cart'))).items;

  beforeAll(async () => {
    plugin = await start(connections(), {
      entities: [owned('cart', 'shop'), component('search')],
      features: [auditor, scaffolderModule],
      extensionPoints: [
        [scaffolderActionsExtensionPoint, { addActions: (...added) => actions.push(...added) }],
      ],
    });
  });
  afterAll(() => plugin?.stop());

  it('says what it checked when nothing has drifted', async () => {
    expect(await plugin.client.listFindings(of('cart'))).toMatchObject({
      items: [],
      problems: [],
      complete: true,
    });
    expect((await plugin.client.listClusters(of('cart'))).items[0].counts).toMatchObject({
      objects: 4,
      checkedObjects: 4,
    });
    expect((await plugin.client.listOwners(of('cart'))).items[0].live).toMatchObject({
      state: 'ready',
      appliedRevision: repository.git('rev-parse', 'HEAD'),
    });
  });

  it('reports a label on its own entity, with its writer, and writes it once', async () => {
    await label('deployment/cart', 'team=platform');

    expect(await findings(of('cart'))).toMatchObject([
      {
        kind: 'undeclared',
        path: 'metadata.labels.team',
        live: 'platform',
        manager: 'kubectl-label',
        state: 'open',
      },
    ]);
    expect(await findings(of('search'))).toEqual([]);
    expect(await plugin.writesDuring(() => plugin.scan())).toEqual([
      expect.stringContaining('`keys`'),
    ]);
  });

  it('does without the notifications plugin', async () => {
    await plugin.notify();

    expect(await plugin.writesDuring(plugin.notify)).toEqual([]);
    expect(plugin.log.filter(line => line.includes('notif'))).toEqual([
      expect.stringContaining('notifications are not installed'),
    ]);
  });

  it('writes nothing in a dry run', async () => {
    const answer = await plugin.client.accept({
      findings: seen(await finding('Deployment')),
      reason: 'Try',
      dryRun: true,
    });

    expect(answer).toEqual({
      acceptanceIds: [],
      warnings: [expect.stringContaining('Flux will revert Deployment shop/cart')],
      url: 'http://portal.test/gitops/baseline',
    });
    expect(await history()).toEqual([]);
  });

  it('holds an accepted finding back without a scan, and records many requests once', async () => {
    const request = {
      findings: seen(await finding('Deployment')),
      reason: 'Billing',
      expiresAt: '2999-01-31',
    };
    const answers = await Promise.all(
      Array.from({ length: 10 }, () => plugin.client.accept(request, ada)),
    );
    const [id] = answers[0].acceptanceIds;
    const acceptance = {
      id,
      acceptedBy: 'user:default/ada',
      reason: 'Billing',
      live: 'platform',
      expiresAt: '2999-01-31T00:00:00.000Z',
    };

    expect(answers).toEqual(answers.map(() => answers[0]));
    expect(await history()).toMatchObject([acceptance]);
    expect(await findings({ state: ['accepted'] })).toMatchObject([{ acceptance }]);
    expect(await findings({ state: ['open'] })).toEqual([]);
    expect(audited.at(-1)).toMatchObject({
      actionType: 'accept',
      reason: 'Billing',
      acceptanceIds: [id],
    });
  });

  it('reopens at another value, and then accepts nothing of a request that holds the old one', async () => {
    const old = await finding('Deployment');
    await cluster.kubectl(
      'patch',
      '--namespace=shop',
      'secret/cart',
      '--patch={"stringData":{"password":"live-hunter3"}}',
    );
    await label('deployment/cart', 'team=security');

    expect(await finding('Deployment')).toMatchObject({
      state: 'open',
      live: 'security',
      baseline: 'platform',
      firstSeenAt: old.firstSeenAt,
      acceptance: { reason: 'Billing' },
    });
    const refusal = await plugin.client
      .accept({ findings: seen(await finding('Secret'), old), reason: 'Both' })
      .catch(error => error);
    expect(refusal).toMatchObject({ statusCode: 409, cause: { findingIds: [old.id] } });
    expect(refusal.cause.message).toContain('Deployment shop/cart metadata.labels.team in prod');
    expect(await history()).toHaveLength(1);
    expect(audited.at(-1)).toEqual({ actionType: 'accept', error: 'ConflictError' });
  });

  it('revokes all or none, and keeps the history', async () => {
    const { acceptanceIds } = await plugin.client.accept({
      findings: seen(await finding('Deployment')),
      reason: 'Audit',
    });
    const request = { acceptanceIds, reason: 'Over' };

    await expect(
      plugin.client.revoke({ ...request, acceptanceIds: [...acceptanceIds, 'absent'] }),
    ).rejects.toMatchObject({ statusCode: 404 });
    expect((await plugin.client.revoke({ ...request, dryRun: true })).revokedIds).toEqual([]);
    expect((await finding('Deployment')).state).toBe('accepted');

    expect((await plugin.client.revoke(request, ada)).revokedIds).toEqual(acceptanceIds);
    expect((await plugin.client.revoke({ ...request, reason: 'Again' })).revokedIds).toEqual(
      acceptanceIds,
    );
    expect((await finding('Deployment')).state).toBe('open');
    expect(await history()).toMatchObject([
      { reason: 'Audit', revocation: { revokedBy: 'user:default/ada', reason: 'Over' } },
      { reason: 'Billing' },
    ]);
  });

  it('accepts and revokes through the scaffolder actions, as the user of the task', async () => {
    const input = { findings: seen(await finding('Deployment')), reason: 'Template' };
    const before = await history();

    await expect(
      runAction('accept', { ...input, findings: [{ ...input.findings[0], digest: 'old' }] }),
    ).rejects.toMatchObject({
      name: 'ConflictError',
      message: expect.stringContaining('another value'),
    });
    expect((await runAction('accept', input, true)).acceptanceIds).toEqual([]);
    expect(await history()).toEqual(before);

    const { acceptanceIds } = await runAction('accept', input);
    await runAction('revoke', { acceptanceIds, reason: 'Try' }, true);
    expect(await finding('Deployment')).toMatchObject({
      state: 'accepted',
      acceptance: { id: acceptanceIds[0], acceptedBy: 'user:default/bob' },
    });

    expect((await runAction('revoke', { acceptanceIds, reason: 'Over' })).revokedIds).toEqual(
      acceptanceIds,
    );
    expect((await history())[0].revocation).toMatchObject({
      revokedBy: 'user:default/bob',
      reason: 'Over',
    });
    expect(audited.at(-1)).toMatchObject({ actionType: 'revoke', revokedIds: acceptanceIds });
  });

  it('lets an acceptance that has expired hold nothing back, and only appends to accept again', async () => {
    const [current] = seen(await finding('Deployment'));
    const expired = { ...current, reason: 'Last year', expiresAt: '2020-01-01' };
    await plugin.client.importBaseline(stringify({ schemaVersion: 1, acceptances: [expired] }));
    expect(await finding('Deployment')).toMatchObject({
      state: 'open',
      acceptance: { reason: 'Last year' },
    });

    const writes = await plugin.writesDuring(() =>
      plugin.client.accept({ findings: [current], reason: 'Again' }),
    );

    expect(writes).toEqual([expect.stringMatching(/^insert into `baseline_events`/)]);
    expect(await finding('Deployment')).toMatchObject({
      state: 'accepted',
      acceptance: { reason: 'Again' },
    });
  });

  it('clears a finding that is undone', async () => {
    await label('deployment/cart', 'team-');

    expect(await finding('Deployment')).toBeUndefined();
  });

  it("holds an accepted secret back after a restart, on Backstage's own scheduler, and never shows it", async () => {
    await plugin.client.accept({ findings: seen(await finding('Secret')), reason: 'Rotated' });
    const [before, acceptances] = [await finding('Secret'), await history()];
    const { log } = plugin;
    await plugin.stop({ keepFolder: true });
    const scheduler = { factory: () => schedulerServiceFactory };
    plugin = await start(connections(), { folder: plugin.folder, scheduler });
    const after = await finding('Secret');

    expect(after).toEqual({
      ...before,
      state: 'accepted',
      live: { $hidden: true },
      lastSeenAt: expect.any(String),
    });
    expect(after.lastSeenAt).not.toBe(before.lastSeenAt);
    expect(await history()).toEqual(acceptances);
    const everything = [await plugin.dump(), ...log, ...plugin.log, JSON.stringify(audited)].join();
    for (const secret of [PLANTED_SECRET, 'live-hunter3']) {
      expect(everything).not.toContain(secret);
      expect(everything).not.toContain(btoa(secret));
    }
  });

  it('keeps the finding of an object that it may no longer read', async () => {
    const before = await finding('Secret');
    await cluster.letViewerRead({ secrets: false });
    await plugin.scan();

    expect(await plugin.client.listFindings(of('cart'))).toMatchObject({
      items: [before],
      complete: false,
    });
    expect((await plugin.client.listClusters(of('cart'))).items[0].counts).toMatchObject({
      checkedObjects: 3,
      unobservedObjects: 1,
    });
    expect(
      (await plugin.client.listObjects(of('cart'))).items.filter(item => item.unobserved),
    ).toMatchObject([{ ref: { kind: 'Secret' } }]);
    expect((await plugin.client.listFindings(of('search'))).complete).toBe(true);
  });

  it('keeps the last result, with the cause, when the cluster is gone', async () => {
    await cluster.stop();
    await plugin.scan();

    expect((await plugin.client.listClusters()).items[0]).toMatchObject({
      git: { status: 'ok' },
      drift: { status: 'failed', cause: expect.any(String) },
      counts: { acceptedFindings: 1 },
    });
    expect((await plugin.client.listFindings(of('search'))).complete).toBe(false);
  });
});
