import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startControlPlane, TestRepository, waitFor } from '@plumbline/sandbox';
import { parse } from 'yaml';
import { ApiServer } from '../cluster/ApiServer';
import { GitRepository } from '../git/GitRepository';
import { Renderer } from '../render/Renderer';
import { deployFile, installShippedRole } from './__testUtils__/shippedRole';
import { startGateway } from './__testUtils__/startGateway';
import { startTunnel } from './__testUtils__/startTunnel';
import { detectDrift } from './detectDrift';

jest.setTimeout(120_000);

const owner = (name, spec = '') => `---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: ${name}, namespace: flux-system}
spec: {interval: 10m, prune: true, path: ./${name}, sourceRef: {kind: GitRepository, name: flux-system}, ${spec}}
`;
const configMap = (name, data = 'mode: prod', metadata = '') => `---
apiVersion: v1
kind: ConfigMap
metadata: {name: ${name}, namespace: shop, ${metadata}}
data: {${data}}
`;
const control = text => `annotations: {kustomize.toolkit.fluxcd.io/${text}}`;
const TAGS = 'postBuild: {substituteFrom: [{kind: ConfigMap, name: tags}]},';
const OWNED = {
  'kustomize.toolkit.fluxcd.io/name': 'shop',
  'kustomize.toolkit.fluxcd.io/namespace': 'flux-system',
};
const MOVING = { ...OWNED, 'kustomize.toolkit.fluxcd.io/name': 'moving' };

const FILES = {
  'clusters/prod/owners.yaml': [
    `apiVersion: v1\nkind: Namespace\nmetadata: {name: shop, ${control('ssa: IfNotPresent')}}\n`,
    owner('shop', 'postBuild: {substituteFrom: [{kind: Secret, name: vars}]}'),
    owner('moving', TAGS),
  ].join(''),
  'clusters/dev/map.yaml': configMap('of-dev'),
  'clusters/alias/root.yaml': owner('flux-system').replace('./flux-system', './clusters/prod'),
  'shop/cart.yaml': `apiVersion: apps/v1
kind: Deployment
metadata: {name: cart, namespace: shop}
spec:
  selector: {matchLabels: {app: cart}}
  template:
    metadata: {labels: {app: cart}}
    spec:
      nodeSelector: {disk: ssd}
      containers:
        - name: app
          image: registry.invalid/cart:1
          env: [{name: GREETING, value: "\${WORD}"}]
---
apiVersion: v1
kind: Secret
metadata: {name: login, namespace: shop}
stringData: {password: planted-in-git}
`,
  'shop/maps.yaml': [
    configMap('plain'),
    configMap('deleted'),
    configMap('unlabelled'),
    configMap('paused'),
    configMap('fed', 'word: "${WORD}"'),
    configMap('seeded', 'mode: prod', control('ssa: IfNotPresent')),
    configMap('merged', 'mode: prod', control('ssa: merge')),
    configMap('ignored', 'mode: prod', control('ssa: Ignore')),
    configMap('disabled', 'mode: prod', control('reconcile: disabled')),
  ].join(''),
  'shop/provider.yaml': `apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Provider
metadata: {name: chat, namespace: shop}
spec: {type: generic}
`,
  'moving/maps.yaml': configMap('first', 'mode: prod, tag: "${TAG}"') + configMap('second'),
};

let plane;
let gateway;
let files;
let repository;
let renderer;
let applied;

const scan = async (connection = {}, digestKey = new Uint8Array(32), path = 'clusters/prod') =>
  detectDrift({
    renderer,
    entry: { name: 'prod', path },
    snapshot: await repository.snapshot('HEAD'),
    connection: { kubeconfig: plane.viewerKubeconfig, readSecrets: true, ...connection },
    digestKey,
  });
const scanWith = fault => {
  gateway.fault = fault;
  return scan({ proxy: gateway.proxy });
};
const scanAs = makeUser => {
  const config = parse(readFileSync(plane.viewerKubeconfig, 'utf8'));
  config.users[0].user = makeUser(config.users[0].user.token);
  writeFileSync(`${plane.viewerKubeconfig}.other`, JSON.stringify(config));
  return scan({ kubeconfig: `${plane.viewerKubeconfig}.other` });
};
const kubectl = (...args) => plane.kubectl('--namespace=shop', ...args);
const patch = (object, body, ...flags) =>
  kubectl('patch', object, '--type=merge', '-p', JSON.stringify(body), ...flags);
const patchOwner = (body, ...flags) =>
  patch('kustomization/moving', body, '--namespace=flux-system', ...flags);
const setStatus = (status, reason, rest) => {
  const ready = { type: 'Ready', status, reason, message: reason };
  const conditions = [{ ...ready, lastTransitionTime: '2030-01-01T00:00:00Z' }];
  return patchOwner({ status: { conditions, ...rest } }, '--subresource=status');
};
const liveMap = (name, metadata, data = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'shop', ...metadata },
  data,
});
const on = (report, name) => report.findings.filter(({ object }) => object.name === name);
const brief = findings => findings.map(it => [it.kind, it.path, it.manager, it.reverts]);
const reasons = report =>
  Object.fromEntries(report.unobserved.map(({ object, reason }) => [object.name, reason]));
const moving = report => report.owners.find(({ ref }) => ref.name === 'moving');

beforeAll(async () => {
  plane = await startControlPlane();
  gateway = await startGateway(plane);
  files = new TestRepository(FILES);
  applied = files.git('rev-parse', 'HEAD');
  const metadata = { name: 'vars', namespace: 'flux-system' };
  await plane.apply([
    { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { WORD: 'planted-variable' } },
    liveMap('tags', { namespace: 'flux-system' }, { TAG: 'v1' }),
  ]);
  await plane.reconcile({ repository: files, entry: 'clusters/prod' });
  repository = await GitRepository.open(files.path);
  renderer = new Renderer(repository);
});

afterEach(() => jest.restoreAllMocks());

afterAll(async () => {
  gateway?.stop();
  await repository?.close();
  await Promise.all([plane?.stop(), files?.remove()]);
});

describe('a cluster as Flux left it', () => {
  it('has no drift, even when Git has moved on', async () => {
    files.commit({ 'shop/new.yaml': configMap('new') });
    const report = await scan();
    expect(report).toMatchObject({ findings: [], unobserved: [], problems: [] });
    expect(report.checked).toHaveLength(17);
    expect(moving(report)).toMatchObject({
      checked: true,
      live: { state: 'ready', appliedRevision: applied },
    });
  });

  it('has a diff of what is merged and not yet applied, which keeps secrets', async () => {
    files.commit({ 'shop/new.yaml': configMap('new', 'word: "${WORD}"') });
    const { unapplied } = await scan();
    expect(unapplied).toMatchObject({
      complete: true,
      changes: [
        {
          action: 'added',
          object: { name: 'new' },
          manifest: { data: { word: { $hidden: true } } },
        },
      ],
    });
  });

  it('is all checked with the shipped roles, which allow nothing but reading', async () => {
    const kubeconfig = await installShippedRole(plane);
    expect((await scan({ kubeconfig })).unobserved).toMatchObject([
      {
        object: { name: 'login' },
        reason: 'forbidden',
        needs: { apiGroup: '', resource: 'secrets' },
      },
    ]);
    await plane.kubectl('apply', '-f', deployFile('rbac-secrets.yaml'));
    const as = '--as=system:serviceaccount:flux-system:plumbline';
    await waitFor('the role', () => plane.kubectl('auth', 'can-i', 'list', 'secrets', as));
    const report = await scan({ kubeconfig });
    expect(report).toMatchObject({ findings: [], unobserved: [], uncheckedFields: [] });
    const verbs = await plane.kubectl(
      'get',
      'clusterrole',
      'plumbline',
      'plumbline-secrets',
      '-o=jsonpath={..verbs[*]}',
    );
    expect(new Set(verbs.split(' '))).toEqual(new Set(['get', 'list']));
  });

  it('is not found clean in the place of a cluster with another folder', async () => {
    const report = await scan({}, undefined, 'clusters/dev');
    expect(report.clusterFailure).toMatch(/syncs "(\.\/)?clusters\/prod", and not "clusters\/dev"/);
    expect([reasons(report), report.checked]).toEqual([{ 'of-dev': 'wrong-cluster' }, []]);
  });

  it.each(['clusters', 'shop', 'clusters/alias'])('may have %s as its entry', async path => {
    expect(await scan({}, undefined, path)).toMatchObject({ findings: [], unobserved: [] });
  });

  it('is read through the proxy that its kubeconfig names', async () => {
    const tunnel = await startTunnel();
    const config = parse(readFileSync(plane.viewerKubeconfig, 'utf8'));
    config.clusters[0].cluster['proxy-url'] = tunnel.url;
    const kubeconfig = join(dirname(plane.viewerKubeconfig), 'tunnelled.kubeconfig');
    writeFileSync(kubeconfig, JSON.stringify(config));
    const report = await scan({ kubeconfig }).finally(tunnel.stop);
    expect(report).toMatchObject({ findings: [], unobserved: [], problems: [] });
    expect(tunnel.targets).toContain(new URL(config.clusters[0].cluster.server).host);
  });

  it('is asked for no Secret unless the connection allows it', async () => {
    const get = jest.spyOn(ApiServer.prototype, 'get');
    const report = await scan({ readSecrets: false });
    expect(get.mock.calls.filter(([path]) => path.includes('secrets'))).toEqual([]);
    expect(report.findings).toEqual([]);
    expect(reasons(report)).toEqual({ login: 'secrets-not-read' });
    expect(report.unobserved[0].needs).toEqual({ readSecrets: true });
    expect(report.checked.find(it => it.object.name === 'fed').uncheckedValues).toBe(1);
    expect(report.uncheckedFields.map(it => it.path).sort()).toEqual([
      'data.word',
      'spec.template.spec.containers[name=app].env[name=GREETING].value',
    ]);
  });

  it('counts the labels and annotations of an object that Flux only creates as not checked', async () => {
    const { checked } = await scan();
    expect(checked.find(it => it.object.kind === 'Namespace').uncheckedValues).toBe(3);
  });

  it.each([
    ['/configmaps/tags', 403, { first: 'forbidden' }, 'resources: [configmaps]'],
    ['/configmaps/tags', 500, { first: 'server-error' }, 'Check its health'],
    ['/secrets/vars', 500, { cart: 'server-error', fed: 'server-error' }, 'Check its health'],
  ])('is unobserved where %s feeds it and answers %i', async (path, status, expected, fix) => {
    const report = await scanWith(url => url.pathname.endsWith(path) && [status]);
    expect(reasons(report)).toEqual(expected);
    expect(report.unobserved[0].detail).toContain(fix);
  });

  it('has values not checked where a Secret that RBAC withholds feeds it', async () => {
    const report = await scanWith(url => url.pathname.endsWith('/secrets/vars') && [403]);
    expect([report.unobserved, report.uncheckedFields.length]).toEqual([[], 2]);
  });

  it("keeps only the reason of Flux's message when it may quote a Secret that was not read", async () => {
    const report = (status, reason, message) => {
      const ready = {
        type: 'Ready',
        status,
        reason,
        message,
        lastTransitionTime: '2030-01-01T00:00:00Z',
      };
      const flags = ['--subresource=status', '--namespace=flux-system'];
      return patch('kustomization/shop', { status: { conditions: [ready] } }, ...flags);
    };
    const message = async readSecrets =>
      (await scan({ readSecrets })).owners.find(it => it.ref.name === 'shop').live.message;
    await report('False', 'ReconciliationFailed', 'Invalid value: "planted-variable"');
    const messages = [await message(true), await message(false)];
    await report('False', 'DependencyNotReady', 'waiting for infra');
    messages.push(await message(false));
    await report('True', 'ReconciliationSucceeded', 'Applied');
    expect(messages).toEqual([
      'Invalid value: "(hidden)"',
      'ReconciliationFailed. The rest may quote a secret; read it with: flux get kustomization shop -n flux-system',
      'waiting for infra',
    ]);
  });

  it('is read with the token of a helper beside the kubeconfig', async () => {
    const report = await scanAs(token => {
      const script = `#!/bin/sh\nprintf '{"status": {"token": "%s"}}' "$TOKEN"\n`;
      writeFileSync(join(dirname(plane.viewerKubeconfig), 'login'), script, { mode: 0o700 });
      return { exec: { command: './login', env: [{ name: 'TOKEN', value: token }] } };
    });
    expect([report.checked.length, report.unobserved]).toEqual([17, []]);
  });

  it('is unobserved as a whole when the token has lapsed', async () => {
    const report = await scanAs(() => ({ token: 'planted-lapsed' }));
    expect(report.clusterFailure).toMatch(/answered 401 .* Renew/);
    expect(new Set(Object.values(reasons(report)))).toEqual(new Set(['unauthorized']));
    expect(JSON.stringify(report)).not.toContain('planted');
  });

  it('is unobserved as a whole when it cannot be read', async () => {
    const report = await scan({ context: 'other' });
    expect(report.clusterFailure).toContain('has no context "other"');
    expect(report.owners.map(it => it.checked)).toEqual([false, false, false]);
    expect(reasons(report).cart).toBe('bad-kubeconfig');
  });
});

describe('a suspended owner whose spec Git has edited', () => {
  const owners = FILES['clusters/prod/owners.yaml'];
  const edit = ' namePrefix: next-';
  const applyAt = (name, commit) => {
    const revision = `main@sha1:${commit}`;
    const status = { lastAppliedRevision: revision, lastAttemptedRevision: revision };
    return patch(
      `kustomization/${name}`,
      { status },
      '--subresource=status',
      '--namespace=flux-system',
    );
  };
  let edited;

  beforeAll(() => {
    edited = files.commit({
      'clusters/prod/owners.yaml': owners.replace(TAGS, TAGS + edit),
    });
  });

  afterAll(async () => {
    files.commit({ 'clusters/prod/owners.yaml': owners });
    await patchOwner({ spec: { suspend: null, namePrefix: null } });
    await applyAt('moving', applied);
  });

  it('is compared with the spec that it applied, and resuming brings the edit', async () => {
    await patchOwner({ spec: { suspend: true, namePrefix: 'next-' } });
    await applyAt('flux-system', edited);
    const report = await scan();
    await applyAt('flux-system', applied);
    expect(report.findings.map(it => it.path)).toEqual(['spec.suspend']);
    expect(report.unobserved).toEqual([]);
    const changes = report.unapplied.changes.filter(it => it.owner.name === 'moving');
    expect(changes.map(it => `${it.action} ${it.object.name}`).sort()).toEqual([
      ...['added next-first', 'added next-second', 'removed first', 'removed second'],
    ]);
  });

  it('keeps its live spec when it is the parent that is behind', async () => {
    await patchOwner({ spec: { namePrefix: null } });
    await applyAt('moving', edited);
    const report = await scan();
    expect(report.findings.map(it => it.path)).toEqual(['spec.suspend']);
    expect(report.unobserved).toEqual([]);
  });
});

describe('a cluster that was changed by hand', () => {
  let report;

  beforeAll(async () => {
    await kubectl('set', 'image', 'deploy/cart', 'app=registry.invalid/cart:2');
    await kubectl(
      'set',
      'env',
      'deploy/cart',
      'GREETING=planted-other',
      'API_TOKEN=planted-token',
      'COPY=planted-in-git',
    );
    await patch(
      'deploy/cart',
      { spec: { template: { spec: { nodeSelector: { zone: 'a' } } } } },
      '--field-manager=placer',
    );
    await Promise.all([
      patch('secret/login', { stringData: { password: 'planted-live' } }),
      kubectl('label', 'cm/plain', 'cm/merged', 'team=pay'),
      patch('cm/plain', { data: { extra: '1' } }, '--field-manager=backup'),
      kubectl('delete', 'cm/deleted'),
      kubectl('label', 'cm/unlabelled', 'kustomize.toolkit.fluxcd.io/name-'),
      patch('cm/seeded', { data: { mode: 'grown' } }),
      patch('cm/ignored', { data: { mode: 'grown' } }),
      patch('cm/disabled', { data: { mode: 'grown' } }),
      patch('cm/paused', {
        metadata: { annotations: { 'kustomize.toolkit.fluxcd.io/reconcile': 'disabled' } },
        data: { mode: 'debug' },
      }),
      plane.apply([liveMap('leftover', { labels: OWNED })], 'kustomize-controller'),
      plane.apply([liveMap('restored', { labels: OWNED })], 'velero-server'),
      plane.apply([liveMap('pasted', { labels: OWNED })], 'k9s'),
      plane.apply([liveMap('copy', { labels: OWNED })], 'copier'),
    ]);
    report = await scan();
  });

  it('says what differs, who wrote it, and the line to edit', () => {
    expect(on(report, 'cart').find(({ path }) => path.endsWith('image'))).toEqual({
      id: expect.stringMatching(/^[0-9a-f]{32}$/),
      digest: expect.stringMatching(/^[0-9a-f]{64}$/),
      owner: expect.objectContaining({ cluster: 'prod', name: 'shop' }),
      object: { group: 'apps', kind: 'Deployment', namespace: 'shop', name: 'cart' },
      kind: 'changed',
      path: 'spec.template.spec.containers[name=app].image',
      declared: 'registry.invalid/cart:1',
      live: 'registry.invalid/cart:2',
      manager: 'kubectl-set',
      reverts: true,
      undo: expect.stringMatching(/^kubectl patch Deployment.v1.apps\/cart --namespace=shop /),
      origin: expect.objectContaining({ file: 'shop/cart.yaml', line: 12, revision: applied }),
    });
    expect(on(report, 'login')[0]).toMatchObject({ path: 'data.password', origin: { line: 18 } });
  });

  it("knows that Flux removes kubectl's additions and nobody else's, unless the map is atomic", () => {
    expect(brief(on(report, 'plain'))).toEqual([
      ['undeclared', 'data.extra', 'backup', false],
      ['undeclared', 'metadata.labels.team', 'kubectl-label', true],
    ]);
    expect(brief(on(report, 'merged'))).toEqual([
      ['undeclared', 'metadata.labels.team', 'kubectl-label', false],
    ]);
    expect(brief(on(report, 'cart'))).toContainEqual([
      'undeclared',
      'spec.template.spec.nodeSelector.zone',
      'placer',
      true,
    ]);
  });

  it('tells a deleted object from one that lost its label', () => {
    expect(brief(on(report, 'deleted'))).toEqual([['missing', undefined, undefined, true]]);
    expect(on(report, 'unlabelled').map(it => it.path)).toEqual([
      'metadata.labels["kustomize.toolkit.fluxcd.io/name"]',
    ]);
  });

  it('honours an opt-out in Git, and reports one that is only in the cluster', () => {
    expect(['seeded', 'ignored', 'disabled'].flatMap(name => on(report, name))).toEqual([]);
    expect(on(report, 'paused').map(it => [it.kind, it.reverts])).toEqual([
      ['changed', false],
      ['undeclared', false],
    ]);
  });

  it("finds a leftover, and leaves an operator's copy alone", () => {
    expect(brief(on(report, 'leftover'))).toEqual([
      ['orphaned', undefined, 'kustomize-controller', false],
    ]);
    expect(['restored', 'pasted', 'copy'].map(name => on(report, name).length)).toEqual([1, 1, 0]);
  });

  it('shows no secret, and keys the digests of those findings alone', async () => {
    expect(JSON.stringify(report)).not.toMatch(/planted|cGxhbnRlZC/);
    const other = await scan({}, new Uint8Array(32).fill(1));
    const keyed = report.findings.filter((it, index) => it.digest !== other.findings[index].digest);
    expect(keyed.map(({ path }) => path.replace(/.*\.env/, '')).sort()).toEqual([
      '[name=API_TOKEN]',
      '[name=COPY]',
      '[name=GREETING].value',
      'data.password',
    ]);
  });

  it.each([
    ['server-error', '/apis/apps/v1/deployments', [500], 'Check its health'],
    ['timeout', '/apis/apps/v1/deployments', [504], 'Check its load'],
    ['throttled', '/apis/apps/v1/deployments', [429, {}, { 'retry-after': '0' }], 'FlowSchema'],
    ['unreachable', '/apis/apps/v1/deployments', 'reset', 'Cannot reach'],
    ['server-error', '/apis/apps/v1', [503], 'Check its health'],
    ['server-error', '/openapi/v3/apis/apps/v1', [503], 'Check its health'],
  ])('leaves only one kind unobserved, as %s, when %s fails', async (reason, path, fault, fix) => {
    const partial = await scanWith(url => url.pathname === path && fault);
    expect(partial.unobserved).toMatchObject([
      { object: { name: 'cart' }, reason, detail: expect.stringContaining(fix) },
    ]);
    expect(partial.findings).toEqual(report.findings.filter(it => it.object.name !== 'cart'));
  });

  it('calls nothing missing when the search among unlabelled objects fails', async () => {
    const partial = await scanWith(
      url =>
        url.pathname.endsWith('/configmaps') && !url.searchParams.has('labelSelector') && [500],
    );
    expect(reasons(partial)).toEqual({ deleted: 'server-error', unlabelled: 'server-error' });
    expect(on(partial, 'deleted')).toEqual([]);
  });

  it('checks nothing when the owners cannot be listed', async () => {
    const blind = await scanWith(url => url.pathname.endsWith('/kustomizations') && [500]);
    expect([blind.findings, blind.checked, blind.unapplied.complete]).toEqual([[], [], false]);
    expect(reasons(blind).cart).toBe('server-error');
  });

  it('reads five hundred more objects with one more request a list', async () => {
    const get = jest.spyOn(ApiServer.prototype, 'get');
    await scan();
    const before = get.mock.calls.length;
    const name = { 'kustomize.toolkit.fluxcd.io/name': 'elsewhere' };
    const names = Array.from({ length: 500 }, (_, index) => `aaa-${index}`);
    await Promise.all(
      [0, 250].map(start =>
        plane.apply(names.slice(start, start + 250).map(it => liveMap(it, { labels: name }))),
      ),
    );
    get.mockClear();
    expect((await scan()).findings).toEqual(report.findings);
    // ConfigMaps are listed twice, since two of them are not among the labelled ones.
    expect(get.mock.calls.length - before).toBe(2);
  });

  it('finds the same when a continue token expires and the server is busy', async () => {
    const faults = [
      () => [410],
      () => [429, {}, { 'retry-after': '0' }],
      // The server's offer is the same key, at the latest version.
      token => {
        const offer = { ...JSON.parse(Buffer.from(token, 'base64url').toString()), rv: -1 };
        return [
          410,
          { metadata: { continue: Buffer.from(JSON.stringify(offer)).toString('base64url') } },
        ];
      },
    ];
    const again = await scanWith(({ searchParams }) => {
      const token = searchParams.get('continue');
      return token && faults.shift()?.(token);
    });
    expect([faults, again.unobserved, again.findings]).toEqual([[], [], report.findings]);
  });

  it("calls a field pending when its variable's source was edited after the last apply", async () => {
    await patch(
      'secret/vars',
      { stringData: { WORD: 'planted-later' } },
      '--namespace=flux-system',
    );
    const later = await scan();
    expect(on(later, 'fed')).toEqual([]);
    expect(later.checked.find(it => it.object.name === 'fed').uncheckedValues).toBe(1);
    expect(later.uncheckedFields).toContainEqual({
      object: expect.objectContaining({ name: 'fed' }),
      path: 'data.word',
    });
    expect(on(later, 'plain')).toHaveLength(2);
    expect(later.unapplied.changes.find(it => it.object.name === 'fed').fields).toMatchObject([
      { path: 'data.word', before: { $hidden: true }, after: { $hidden: true } },
    ]);
    expect(JSON.stringify(later)).not.toContain('planted');
  });

  it('says that an edited variable is yet to be applied', async () => {
    const setTag = TAG => patch('cm/tags', { data: { TAG } }, '--namespace=flux-system');
    await setTag('v2');
    const { unapplied } = await scan();
    await setTag('v1');
    expect(unapplied.changes.filter(it => it.owner.name === 'moving')).toMatchObject([
      { object: { name: 'first' }, fields: [{ path: 'data.tag', before: 'v1', after: 'v2' }] },
    ]);
  });
});

describe('an owner that is not at rest', () => {
  let next;

  beforeAll(async () => {
    next = files.commit({
      'moving/maps.yaml':
        configMap('first', 'mode: next, tag: "${TAG}"') + configMap('second', 'mode: next'),
    });
    await patch('cm/first', { data: { mode: 'next' } });
  });

  const drifted = report => report.findings.filter(it => it.owner.name === 'moving');

  it('may have each object at either commit after a failed apply', async () => {
    await setStatus('False', 'ReconciliationFailed', {
      lastAttemptedRevision: `main@sha1:${next}`,
    });
    const report = await scan();
    expect(moving(report).live).toMatchObject({ state: 'failing', appliedRevision: applied });
    expect(drifted(report)).toEqual([]);
  });

  it.each([
    ['False', 'ReconciliationFailed', true, ['missing']],
    ['Unknown', 'Progressing', false, ['missing']],
    ['Unknown', 'Progressing', true, []],
  ])(
    'may have pruned what is gone only while it applies: %s %s, prune %s',
    async (status, reason, prune, kinds) => {
      const attempt = commit => ({ lastAttemptedRevision: `main@sha1:${commit}` });
      const dropping = files.commit({ 'moving/maps.yaml': configMap('first', 'mode: next') });
      files.git('reset', '--hard', next);
      await Promise.all([kubectl('delete', 'cm/second'), patchOwner({ spec: { prune } })]);
      await setStatus(status, reason, attempt(dropping));
      const report = await scan();
      await plane.apply(
        [liveMap('second', { labels: MOVING }, { mode: 'prod' })],
        'kustomize-controller',
      );
      await setStatus('False', 'ReconciliationFailed', attempt(next));
      expect(on(report, 'second').map(it => it.kind)).toEqual(kinds);
    },
  );

  it('says what resuming will change', async () => {
    await patchOwner({ spec: { suspend: true } });
    const { unapplied } = await scan();
    await patchOwner({ spec: { suspend: null } });
    const fields = [
      { path: 'data.mode', before: 'prod', after: 'next', origin: { revision: next } },
    ];
    expect(unapplied.changes.filter(it => it.owner.name === 'moving')).toMatchObject([
      { object: { name: 'first' }, fields },
      { object: { name: 'second' }, fields },
    ]);
  });

  it('has applied the attempted commit after a failed health check', async () => {
    await setStatus('False', 'HealthCheckFailed');
    await patch('cm/second', { data: { mode: 'other' } });
    expect(drifted(await scan())).toMatchObject([
      { object: { name: 'second' }, declared: 'next', reverts: true },
    ]);
  });

  it('is unobserved when it moves on during the scan', async () => {
    const get = ApiServer.prototype.get;
    jest.spyOn(ApiServer.prototype, 'get').mockImplementation(async function moves(path, query) {
      if (path.endsWith('/deployments')) {
        await patchOwner({ spec: { interval: '9m' } });
      }
      return get.call(this, path, query);
    });
    const report = await scan();
    expect([drifted(report), reasons(report).second, moving(report).checked]).toEqual([
      [],
      'reconciling',
      false,
    ]);
  });

  it('reverts nothing while it is suspended', async () => {
    await patchOwner({ spec: { suspend: true } });
    const report = await scan();
    expect(moving(report).live.state).toBe('suspended');
    expect(drifted(report)).toMatchObject([{ reverts: false }]);
  });

  it('leaves to others what spec.ignore names', async () => {
    const path = '/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/ignore';
    const value = { 'x-kubernetes-preserve-unknown-fields': true };
    await kubectl(
      'patch',
      'crd/kustomizations.kustomize.toolkit.fluxcd.io',
      '--type=json',
      '-p',
      JSON.stringify([{ op: 'add', path, value }]),
    );
    const ignore = async name => {
      const rules = [{ paths: ['/data/mode'], target: { kind: 'Config.*', name } }];
      await waitFor('the new schema', () =>
        patchOwner({ spec: { ignore: rules } }, '-o', 'json').then(it => it.includes('/data/mode')),
      );
      return drifted(await scan());
    };
    expect(await ignore('sec.*')).toEqual([]);
    expect(await ignore('sec')).toHaveLength(1);
  });

  it('is unobserved at a commit that the repository lacks', async () => {
    await setStatus('False', 'HealthCheckFailed', {
      lastAttemptedRevision: `main@sha1:${'1'.repeat(40)}`,
    });
    const report = await scan();
    expect(report.problems.map(it => it.code)).toEqual(['revision-missing']);
    expect(reasons(report)).toEqual({ first: 'not-rendered', second: 'not-rendered' });
    expect(report.unapplied.complete).toBe(false);
  });

  it('is unobserved when it applies to another cluster, or is not in this one', async () => {
    await setStatus('True', 'ReconciliationSucceeded', {
      lastAttemptedRevision: `main@sha1:${applied}`,
    });
    await patchOwner({ spec: { kubeConfig: { secretRef: { name: 'edge' } } } });
    expect(reasons(await scan())).toEqual({ first: 'remote-cluster', second: 'remote-cluster' });
    await patchOwner({ metadata: { finalizers: null } });
    await plane.kubectl('delete', 'kustomization/moving', '--namespace=flux-system');
    const report = await scan();
    expect(reasons(report)).toEqual({ first: 'not-applied', second: 'not-applied' });
    expect(brief(on(report, 'moving'))).toEqual([['missing', undefined, undefined, true]]);
  });
});

describe('access to some namespaces alone', () => {
  it('checks what is in them, and names the rule for the rest', async () => {
    await plane.kubectl('delete', 'clusterrolebinding/viewer');
    for (const namespace of ['shop', 'flux-system']) {
      await plane.kubectl(
        'create',
        'rolebinding',
        'viewer',
        '--clusterrole=viewer',
        '--user=viewer',
        '-n',
        namespace,
      );
    }
    await waitFor('the roles', () =>
      plane.kubectl('auth', 'can-i', 'list', 'pods', '-n', 'flux-system', '--as=viewer'),
    );
    const report = await scan();
    expect(['plain', 'deleted', 'leftover'].map(name => on(report, name).length)).toEqual([
      2, 1, 1,
    ]);
    expect(report.unobserved.filter(it => it.reason === 'forbidden')).toMatchObject([
      {
        object: { kind: 'Namespace' },
        detail:
          'May not list namespaces. Bind a ClusterRole with the rule {apiGroups: [""], resources: [namespaces], verbs: [get, list]}.',
      },
    ]);
    const searched = Object.fromEntries(report.unsearchedKinds.map(it => [it.kind, it.searchedIn]));
    expect(searched).toMatchObject({ Namespace: [], ConfigMap: ['shop'] });
  });
});

describe('a cluster that serves other kinds and versions', () => {
  it('is read at the version of Flux that it serves, and an unknown kind is not missing', async () => {
    const name = 'crd/kustomizations.kustomize.toolkit.fluxcd.io';
    const { spec } = JSON.parse(await kubectl('get', name, '-o=json'));
    const current = spec.versions.find(it => it.name === 'v1');
    const versions = [
      { ...current, served: false },
      { ...current, name: 'v1beta2', storage: false },
    ];
    const file = join(dirname(plane.viewerKubeconfig), 'versions.json');
    writeFileSync(file, JSON.stringify({ spec: { versions } }));
    await kubectl('patch', name, '--type=merge', `--patch-file=${file}`);
    await kubectl('delete', 'crd/providers.notification.toolkit.fluxcd.io');
    await waitFor('discovery', async () => {
      const { preferredVersion } = JSON.parse(
        await kubectl('get', '--raw=/apis/kustomize.toolkit.fluxcd.io'),
      );
      return preferredVersion.version === 'v1beta2';
    });

    const report = await scan();
    expect(on(report, 'plain')).toHaveLength(2);
    expect(on(report, 'chat')).toEqual([]);
    expect(report.unobserved.find(it => it.object.name === 'chat')).toMatchObject({
      reason: 'unknown-kind',
      detail: expect.stringContaining('Install its CustomResourceDefinition'),
    });
  });
});
