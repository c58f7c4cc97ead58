import { startChartRepository } from '../charts/startChartRepository';
import { TestRepository } from '../git/TestRepository';
import { run } from '../process/run';
import { startControlPlane } from './startControlPlane';

jest.setTimeout(180_000);

const kustomization = (name, extra = '') => `
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: ${name}, namespace: flux-system }
spec:
  interval: 1h
  path: ./${name}
  prune: true
  sourceRef: { kind: GitRepository, name: flux-system }
  ${extra}
`;

const configMap = (name, data = '{}', annotations = '{}') => `
apiVersion: v1
kind: ConfigMap
metadata: { name: ${name}, namespace: flux-system, annotations: ${annotations} }
data: ${data}
`;

describe('a control plane', () => {
  const repository = new TestRepository({
    'entry/app.yaml': kustomization(
      'app',
      'dependsOn: [{ name: settings }]\n  postBuild: { substituteFrom: [{ kind: ConfigMap, name: settings }] }',
    ),
    'entry/broken.yaml': kustomization('broken'),
    'entry/paused.yaml': kustomization('paused', 'suspend: true'),
    'entry/settings.yaml': kustomization('settings'),
    'app/app.yaml': configMap('app', '{ region: "in ${REGION}" }'),
    'app/kept.yaml': configMap('kept', '{}', '{ kustomize.toolkit.fluxcd.io/prune: disabled }'),
    'app/role.yaml':
      'apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: { name: "app:read" }',
    'broken/kustomization.yaml': 'resources: [absent.yaml]',
    'settings/settings.yaml': configMap('settings', '{ REGION: north }'),
  });
  let cluster;
  let results;

  const get = async name =>
    JSON.parse(
      await cluster.kubectl('get', name, '-n', 'flux-system', '-ojson', '--show-managed-fields'),
    );
  const asViewer = (...args) => run('kubectl', ['--kubeconfig', cluster.viewerKubeconfig, ...args]);

  beforeAll(async () => {
    cluster = await startControlPlane();
    results = await cluster.reconcile({ repository, entry: 'entry' });
  });

  afterAll(() => Promise.all([cluster?.stop(), repository.remove()]));

  it('reconciles from the root down, dependencies first', () => {
    expect(results.map(({ name, state }) => `${name} ${state}`)).toEqual([
      'flux-system ready',
      'broken failed',
      'paused suspended',
      'settings ready',
      'app ready',
    ]);
  });

  it('applies as kustomize-controller, with variables from the cluster', async () => {
    const { data, metadata } = await get('configmap/app');

    expect(data).toEqual({ region: 'in north' });
    expect(metadata.managedFields).toMatchObject([
      { manager: 'kustomize-controller', operation: 'Apply' },
    ]);
  });

  it('writes the revision and the inventory as Flux does', async () => {
    const { status } = await get('kustomization/app');

    expect(status.lastAppliedRevision).toBe(`main@sha1:${repository.git('rev-parse', 'HEAD')}`);
    expect(status.inventory.entries).toEqual([
      { id: 'flux-system_app__ConfigMap', v: 'v1' },
      { id: 'flux-system_kept__ConfigMap', v: 'v1' },
      { id: '_app__read_rbac.authorization.k8s.io_ClusterRole', v: 'v1' },
    ]);
  });

  it('marks a Kustomization that does not build as not ready, with the cause', async () => {
    const { status } = await get('kustomization/broken');

    expect(status.lastAppliedRevision).toBeUndefined();
    expect(status.conditions).toMatchObject([
      { status: 'False', reason: 'BuildFailed', message: expect.stringContaining('absent.yaml') },
    ]);
  });

  it('prunes what left Git, but not what opts out', async () => {
    repository.commit({ 'app/kept.yaml': null, 'app/role.yaml': null });

    await cluster.reconcile({ repository, entry: 'entry' });

    await expect(get('clusterrole/app:read')).rejects.toThrow('NotFound');
    await expect(get('configmap/kept')).resolves.toBeDefined();
  });

  it('installs a release as helm-controller, and follows the tags of another repository', async () => {
    const charts = await startChartRepository();
    await charts.publish({
      'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.2.0',
      'templates/a.yaml': configMap('web', '{ size: "{{ .Values.size }}" }'),
    });
    const team = new TestRepository({
      'team/release.yaml': `
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: { name: charts, namespace: flux-system }
spec: { url: "${charts.url}" }
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: web, namespace: flux-system }
spec:
  interval: 1h
  targetNamespace: default
  chart: { spec: { chart: web, version: 1.x, sourceRef: { kind: HelmRepository, name: charts } } }
  values: { size: 3 }
`,
    });
    team.git('tag', 'v1.0.0');
    const tagged = team.git('rev-parse', 'HEAD');
    team.commit({ team: null });
    const url = 'https://git.example.com/team';
    repository.commit({
      'entry/team.yaml': `${kustomization('team').replace('name: flux-system }', 'name: team }')}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: { name: team, namespace: flux-system }
spec: { interval: 1h, url: "${url}", ref: { semver: 1.x } }
`,
    });

    const last = await cluster
      .reconcile({ repository, entry: 'entry', others: { [url]: team } })
      .finally(() => Promise.all([charts.stop(), team.remove()]));

    expect(last.at(-1)).toEqual({
      kind: 'HelmRelease',
      namespace: 'flux-system',
      name: 'web',
      state: 'ready',
    });
    expect((await get('kustomization/team')).status.lastAppliedRevision).toBe(
      `v1.0.0@sha1:${tagged}`,
    );
    expect(await get('configmap/web')).toMatchObject({
      data: { size: '3' },
      metadata: {
        labels: { 'helm.toolkit.fluxcd.io/name': 'web' },
        managedFields: [{ manager: 'helm-controller', operation: 'Apply' }],
      },
    });
    await expect(get('secret/sh.helm.release.v1.default-web.v1')).resolves.toBeDefined();
    expect((await get('helmrelease/web')).status).toMatchObject({
      history: [{ namespace: 'default', version: 1, status: 'deployed', chartVersion: '1.2.0' }],
      inventory: { entries: [{ id: 'flux-system_web__ConfigMap', v: 'v1' }] },
    });
  });

  it('lets the viewer read and not write, and can keep Secrets from it', async () => {
    await expect(asViewer('get', 'secrets')).resolves.toBe('');
    await expect(asViewer('create', 'configmap', 'mine')).rejects.toThrow('forbidden');

    await cluster.letViewerRead({ secrets: false });

    await expect(asViewer('get', 'secrets')).rejects.toThrow('forbidden');
    await expect(asViewer('get', 'kustomizations', '-A')).resolves.toContain('settings');
  });
});
