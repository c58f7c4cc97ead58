import { packageChart, startControlPlane, startGitea, TestRepository } from '@plumbline/sandbox';
import { useForge } from '../__testUtils__/forge';
import { remotesOf } from '../fetch/__testUtils__/remotes';
import { GitRepository } from '../git/GitRepository';
import { Renderer } from '../render/Renderer';
import { detectDrift } from './detectDrift';

jest.setTimeout(240_000);

const FLEET = 'https://git.example.com/fleet';
const OPERATOR = 'fluxcd.controlplane.io';
const GROUPS = {
  Kustomization: 'kustomize.toolkit.fluxcd.io/v1',
  HelmRelease: 'helm.toolkit.fluxcd.io/v2',
  FluxInstance: `${OPERATOR}/v1`,
  ResourceSet: `${OPERATOR}/v1`,
};

const flux = (kind, name, spec) => ({
  apiVersion: GROUPS[kind] ?? 'source.toolkit.fluxcd.io/v1',
  kind,
  metadata: { name, namespace: 'flux-system' },
  spec: { interval: '1h', ...spec },
});
const reading = (kind, name) =>
  flux('Kustomization', name, { prune: true, sourceRef: { kind, name } });
const map = (name, size) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'default' },
  data: { size },
});
const yaml = (...objects) => objects.map(it => JSON.stringify(it)).join('\n---\n');
const chart = (name, size, folder = '') => ({
  [`${folder}Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0`,
  [`${folder}templates/map.yaml`]: yaml(map(name, size)),
});
const definition = kind => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.${OPERATOR}` },
  spec: {
    group: OPERATOR,
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        ...{ name: 'v1', served: true, storage: true, subresources: { status: {} } },
        schema: {
          openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
        },
      },
    ],
  },
});

const SEALED = {
  'prod/kustomization.yaml': `
resources: [all.yaml, crds.yaml, user.yaml]
secretGenerator: [{name: db, namespace: default, envs: [db.env]}]`,
  'prod/db.env': 'PASS=ENC[AES256_GCM,data:eA==,type:str]\nsops_mac=ENC[AES256_GCM,data:eQ==]\n',
  'prod/user.yaml': `
apiVersion: v1
kind: ServiceAccount
metadata: {name: user, namespace: default}
imagePullSecrets: [{name: db}]`,
};

describe('the drift of a fleet with many sources', () => {
  const forge = useForge();
  let plane;
  let gitea;
  let files;
  let team;
  let repository;
  let renderer;
  let digest;

  const scan = async ({
    entry,
    allow = [forge.host, gitea.registry.host],
    readSecrets = false,
  } = {}) =>
    detectDrift({
      renderer: renderer.fetchingWith(remotesOf(allow.map(host => ({ host }))).fetcher),
      entry: { name: 'prod', path: 'prod', ...entry },
      snapshot: await repository.snapshot('HEAD'),
      connection: { kubeconfig: plane.viewerKubeconfig, readSecrets },
      digestKey: new Uint8Array(32),
    });
  const liveOf = ({ owners }, name) => owners.find(it => it.ref.name === name).live;

  /** What Flux Operator does for the ResourceSet. */
  async function playOperator() {
    const made = map('tenant-a', '1');
    made.metadata.labels = {
      [`resourceset.${OPERATOR}/name`]: 'tenants',
      [`resourceset.${OPERATOR}/namespace`]: 'flux-system',
    };
    await plane.apply([made], 'flux-operator');
    const status = {
      conditions: [{ type: 'Ready', status: 'True', observedGeneration: 1 }],
      inventory: { entries: [{ id: 'default_tenant-a__ConfigMap', v: 'v1' }] },
    };
    await plane.kubectl(
      ...['patch', 'resourceset/tenants', '--namespace=flux-system', '--subresource=status'],
      ...['--type=merge', `--patch=${JSON.stringify({ status })}`],
    );
  }

  beforeAll(async () => {
    [plane, gitea] = await Promise.all([startControlPlane(), startGitea()]);
    const { registry } = gitea;
    team = forge.repository({ 'map.yaml': yaml(map('team', '1')) });
    team.git('tag', 'v1.0.0');
    const oci = (name, ref) =>
      flux('OCIRepository', name, { url: `${registry.url}/${name}`, ref, insecure: true });
    const inGit = { kind: 'GitRepository', name: 'flux-system' };
    files = new TestRepository({
      ...SEALED,
      ...chart('local', '1', 'charts/local/'),
      'bundle/map.yaml': yaml(map('bundle', '1')),
      'prod/crds.yaml': yaml(definition('FluxInstance'), definition('ResourceSet')),
      'prod/all.yaml': yaml(
        flux('FluxInstance', 'flux', {
          sync: { kind: 'GitRepository', url: FLEET, ref: 'refs/heads/main', path: './prod' },
        }),
        flux('ResourceSet', 'tenants', {
          inputs: [{ id: 'a' }],
          resources: [map('tenant-<< inputs.id >>', '1')],
        }),
        flux('GitRepository', 'team', { url: team.url, ref: { semver: '1.x' } }),
        reading('GitRepository', 'team'),
        oci('bundle', { semver: '1.x' }),
        reading('OCIRepository', 'bundle'),
        oci('pushed', { semver: '1.x' }),
        flux('HelmRelease', 'pushed', { chartRef: { kind: 'OCIRepository', name: 'pushed' } }),
        flux('HelmRelease', 'local', {
          chart: {
            spec: { chart: 'charts/local', reconcileStrategy: 'Revision', sourceRef: inGit },
          },
        }),
      ),
    });
    files.git('remote', 'add', 'origin', FLEET);
    const revision = `main@sha1:${files.git('rev-parse', 'HEAD')}`;
    digest = await registry.pushArtifact('bundle', '1.0.0', `${files.path}/bundle`, { revision });
    await registry.pushChart(await packageChart(chart('pushed', '1')));
    await plane.reconcile({
      repository: files,
      entry: 'prod',
      others: { [team.url]: team },
    });
    await playOperator();

    // Every source moves on, and Flux has yet to notice.
    team.commit({ 'map.yaml': yaml(map('team', '2')) });
    team.git('tag', 'v1.1.0');
    files.commit({
      ...chart('local', '2', 'charts/local/'),
      'bundle/map.yaml': yaml(map('bundle', '2')),
    });
    await registry.pushArtifact('bundle', '1.1.0', `${files.path}/bundle`);
    await registry.pushChart(await packageChart(chart('pushed', '2'), { version: '1.1.0' }));
    repository = await GitRepository.open(files.path);
    renderer = new Renderer(repository, { helm: {} });
  });

  afterAll(() => Promise.all([plane?.stop(), gitea?.stop(), repository?.close(), files?.remove()]));

  it('is none when the sources have moved on: each owner is compared at what it applied', async () => {
    const report = await scan();

    expect(report).toMatchObject({ findings: [], problems: [] });
    expect(report.unobserved.map(it => it.reason)).toEqual(['secrets-not-read']);
    expect(report.owners.map(it => it.checked)).toEqual(Array(6).fill(true));
    expect(liveOf(report, 'team').appliedRevision).toBe(team.git('rev-parse', 'v1.0.0'));
    expect(liveOf(report, 'pushed').chartVersion).toMatch(/^1\.0\.0\+[0-9a-f]{12}$/);
    expect(report.unapplied.changes.map(it => it.object.name).sort()).toEqual([
      'bundle',
      'local',
      'pushed',
      'team',
    ]);
  });

  it('finds a Secret that was generated from SOPS files by the inventory, and checks what refers to it', async () => {
    const name = await plane.kubectl('get', 'secrets', '--namespace=default', '--output=name');
    const decrypted = JSON.stringify({ data: { PASS: 'eA==', sops_mac: null } });
    await plane.kubectl('patch', name.trim(), '--type=merge', `--patch=${decrypted}`);

    const report = await scan({ readSecrets: true });

    const unchecked = Object.fromEntries(
      report.checked.map(it => [it.object.name, it.uncheckedValues]),
    );
    expect(unchecked).toMatchObject({ 'db-??????????': 1, user: 0 });
    expect(report.unobserved).toEqual([]);
    expect(report.findings).toEqual([]);
  });

  it('is found under every kind of owner', async () => {
    const names = ['bundle', 'local', 'pushed', 'team', 'tenant-a'];
    await plane.apply(
      names.map(name => map(name, '9')),
      'kubectl',
    );
    const artifacts = [{ url: `${gitea.registry.url}/bundle`, path: 'bundle' }];

    const [pulled, mapped] = [await scan(), await scan({ entry: { artifacts } })];

    const summary = ({ findings }) =>
      findings.map(it => `${it.object.name} ${it.owner.kind} ${it.declared} ${it.reverts}`).sort();
    expect(summary(pulled)).toEqual([
      'bundle Kustomization 1 true',
      'local HelmRelease 1 false',
      'pushed HelmRelease 1 false',
      'team Kustomization 1 true',
      'tenant-a ResourceSet 1 true',
    ]);
    expect(summary(mapped)).toEqual(summary(pulled));
    const originOf = name => mapped.findings.find(it => it.object.name === name).origin;
    expect(originOf('bundle')).toMatchObject({ file: 'bundle/map.yaml' });
    expect(originOf('team')).toMatchObject({ repository: team.url, file: 'map.yaml' });
  });

  it('goes by the digest of an artifact that names no commit', async () => {
    await plane.kubectl(
      ...['patch', 'kustomization/bundle', '--namespace=flux-system', '--subresource=status'],
      ...['--type=merge', '--patch={"status": {"lastAppliedOriginRevision": null}}'],
    );

    const report = await scan();

    expect(liveOf(report, 'bundle').appliedRevision).toBe(digest);
    expect(report.findings.find(it => it.object.name === 'bundle').declared).toBe('1');
  });

  it('leaves unobserved, and not clean, what an owner applied from a source that is not at hand', async () => {
    const { unobserved, findings } = await scan({ allow: [] });

    const external = unobserved.filter(it => it.reason === 'external');
    expect(external.map(it => it.object.name).sort()).toEqual(['bundle', 'pushed', 'team']);
    expect(findings.map(it => it.object.name).sort()).toEqual(['local', 'tenant-a']);
  });

  it('does not take a spec for applied that its ResourceSet has yet to see, nor another cluster for this one', async () => {
    const patch = (object, spec) =>
      plane.kubectl(
        ...['patch', object, '--namespace=flux-system', '--type=merge'],
        `--patch=${JSON.stringify({ spec })}`,
      );
    await patch('resourceset/tenants', { wait: true });
    await patch('helmrelease/local', { kubeConfig: { secretRef: { name: 'edge' } } });

    const { unapplied, unobserved, findings, checked } = await scan({ allow: [] });

    const of = (list, name) => list.filter(it => it.owner?.name === name);
    expect(of(unapplied.problems, 'tenants')).toMatchObject([{ code: 'unapplied-unknown' }]);
    expect(of(unobserved, 'local')).toMatchObject([{ reason: 'remote-cluster' }]);
    expect(of([...findings, ...checked], 'local')).toEqual([]);
  });
});
