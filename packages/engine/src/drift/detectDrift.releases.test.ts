import { execFileSync } from 'node:child_process';
import { startChartRepository, startControlPlane, TestRepository } from '@plumbline/sandbox';
import { remotesOf } from '../fetch/__testUtils__/remotes';
import { GitRepository } from '../git/GitRepository';
import { Renderer } from '../render/Renderer';
import { installShippedRole } from './__testUtils__/shippedRole';
import { shopChart } from './__testUtils__/shopChart';
import { detectDrift } from './detectDrift';
import { readClusterFacts } from './facts/readClusterFacts';

jest.setTimeout(240_000);

const PHRASE = 'correct-horse-battery';
const PACKED = Buffer.from(PHRASE).toString('base64');
const MODE = 'spec.template.spec.containers[name=app].env[name=MODE].value';

const release = (name, spec, version = '1.0.0') => `
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: ${name}, namespace: default}
spec:
  interval: 1h
  chart: {spec: {chart: shop, version: ${version}, sourceRef: {kind: HelmRepository, name: charts}}}
  ${spec}
`;
const WEB = 'valuesFrom: [{kind: ConfigMap, name: web-values}]';
const OLD = `install: {serverSideApply: false}
  driftDetection: {mode: enabled, ignore: [{paths: [/spec/replicas]}]}
  valuesFrom: [{kind: Secret, name: phrase}, {kind: ConfigMap, name: site}]`;

describe('the drift of releases', () => {
  let plane;
  let charts;
  let files;
  let repository;
  let renderer;
  let shipped;

  const request = async ({ readSecrets = true, allow = [{ host: charts.host }] } = {}) => ({
    renderer: renderer.fetchingWith(remotesOf(allow).fetcher),
    entry: { name: 'prod', path: 'prod' },
    snapshot: await repository.snapshot('HEAD'),
    connection: { kubeconfig: readSecrets ? plane.viewerKubeconfig : shipped, readSecrets },
    digestKey: new Uint8Array(32),
  });
  const scan = async options => detectDrift(await request(options));
  const reconcile = () => plane.reconcile({ repository: files, entry: 'prod' });
  const of = (list, name) => list.filter(it => it.owner.name === name);
  const undo = ({ undo: command }) =>
    execFileSync('sh', ['-c', command], {
      env: {
        PATH: process.env.PATH,
        KUBECONFIG: plane.adminKubeconfig,
        HOME: `${files.path}/.git`,
      },
    });
  const setStatus = status =>
    plane.kubectl(
      ...['patch', 'helmrelease/web', '--subresource=status', '--type=merge'],
      `--patch=${JSON.stringify({ status })}`,
    );

  beforeAll(async () => {
    [plane, charts] = await Promise.all([startControlPlane(), startChartRepository()]);
    await Promise.all(['1.0.0', '1.1.0'].map(version => charts.publish(shopChart, { version })));
    const held = (kind, name, field, data) => ({
      ...{ apiVersion: 'v1', kind, metadata: { name, namespace: 'default' } },
      [field]: data,
    });
    await plane.apply([
      held('Secret', 'phrase', 'stringData', { 'values.yaml': `db: {phrase: ${PHRASE}}` }),
      held('ConfigMap', 'site', 'data', { 'values.yaml': 'mode: north', API_TOKEN: 'abc' }),
    ]);
    files = new TestRepository({
      'prod/kustomization.yaml': `
resources: [source.yaml, web.yaml, old.yaml]
configMapGenerator:
  - {name: web-values, namespace: default, files: [values.yaml], options: {disableNameSuffixHash: true}}`,
      'prod/source.yaml': `
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: default}
spec: {url: "${charts.url}"}`,
      'prod/values.yaml': 'extra: true\nmode: careful\n',
      'prod/web.yaml': release('web', WEB),
      'prod/old.yaml': release('old', OLD),
    });
    shipped = await installShippedRole(plane);
    await reconcile();
    repository = await GitRepository.open(files.path);
    renderer = new Renderer(repository, { helm: {} });
  });

  afterAll(() =>
    Promise.all([plane?.stop(), charts?.stop(), repository?.close(), files?.remove()]),
  );

  describe.each([true, false])('with readSecrets: %s', readSecrets => {
    it('is none once they are installed, whichever way helm wrote', async () => {
      const report = await scan({ readSecrets });

      expect(report).toMatchObject({ findings: [], unobserved: [], unapplied: { changes: [] } });
      expect(report.problems.map(it => it.code)).toEqual(readSecrets ? [] : ['values-unknown']);
      expect(of(report.checked, 'web').map(it => [it.object.name, it.uncheckedValues > 0])).toEqual(
        [
          ['widgets.example.com', true],
          ['web-extra', false],
          ['web', !readSecrets],
        ],
      );
      expect(report.owners.at(-1).live).toEqual({ state: 'ready', chartVersion: '1.0.0' });
    });

    it('is found after kubectl set env, with its writer, the values file and a command that undoes it', async () => {
      await plane.kubectl('set', 'env', 'deployment/web', 'MODE=reckless', 'DEBUG=1');

      const { findings } = await scan({ readSecrets });

      const common = { owner: { kind: 'HelmRelease' }, manager: 'kubectl-set', reverts: false };
      expect(findings).toMatchObject([
        { ...common, kind: 'undeclared', live: { name: 'DEBUG', value: '1' } },
        {
          ...{ ...common, kind: 'changed', path: MODE, declared: 'careful', live: 'reckless' },
          origin: { file: 'prod/values.yaml', line: 2 },
        },
      ]);
      findings.forEach(undo);
      expect((await scan({ readSecrets })).findings).toEqual([]);
    });
  });

  it('gives the same facts to a scan and to a render, and nothing secret among them', async () => {
    const asked = await request();

    const { facts } = await detectDrift(asked);

    expect(facts.holders).toEqual([
      {
        ref: { group: '', kind: 'ConfigMap', namespace: 'default', name: 'site' },
        data: { API_TOKEN: null, 'values.yaml': 'mode: north' },
      },
      {
        ref: { group: '', kind: 'Secret', namespace: 'default', name: 'phrase' },
        data: { 'values.yaml': null },
      },
    ]);
    expect(await readClusterFacts({ ...asked, snapshots: [asked.snapshot] })).toEqual({
      facts,
      problems: [],
    });
  });

  it('learns the capabilities that helm does', async () => {
    const chart = new TestRepository();
    chart.write({
      'Chart.yaml': shopChart['Chart.yaml'],
      'templates/NOTES.txt':
        'SEEN {{ list .Capabilities.KubeVersion.Version (sortAlpha .Capabilities.APIVersions) | toJson }}',
    });
    const notes = execFileSync('helm', ['install', 'x', chart.path, '--dry-run=server'], {
      env: {
        PATH: process.env.PATH,
        KUBECONFIG: plane.adminKubeconfig,
        HOME: `${chart.path}/.git`,
      },
    });
    await chart.remove();
    const [kubeVersion, apiVersions] = JSON.parse(/SEEN (.*)/.exec(notes)[1]);

    const { facts } = await scan({ readSecrets: false });

    expect(facts.capabilities).toEqual({ kubeVersion, apiVersions });
  });

  it('hides what came from a Secret, even without the chart, and reverts only what Flux corrects', async () => {
    await plane.kubectl('set', 'env', 'deployment/old', 'PLAIN-', 'PACKED-', 'MODE=south');
    await plane.kubectl('scale', 'deployment/old', '--replicas=4');

    const reports = [await scan(), await scan({ allow: [] })];
    const blind = await scan({ readSecrets: false });

    for (const { findings } of reports) {
      expect(findings.map(it => [it.declared, it.reverts])).toEqual([
        [1, false],
        ['north', true],
        [{ name: 'PACKED', value: { $hidden: true } }, true],
        [{ name: 'PLAIN', value: { $hidden: true } }, true],
      ]);
      expect(findings[3].undo).toBe('flux reconcile helmrelease old --namespace=default');
    }
    const unknown = { declared: { $unknown: expect.any(String) }, live: { $hidden: true } };
    expect(blind.findings).toMatchObject([unknown, { ...unknown, path: MODE }]);
    expect(blind.uncheckedFields.map(it => it.path)).toContain(
      'spec.template.spec.containers[name=app].env[name=PLAIN]',
    );
    expect(JSON.stringify([reports, blind])).not.toMatch(new RegExp(`${PHRASE}|${PACKED}`));
  });

  it('does not call a release clean when neither its chart nor its record is at hand', async () => {
    const report = await scan({ readSecrets: false, allow: [] });

    expect(of(report.checked, 'web')).toEqual([]);
    expect(of(report.unobserved, 'web').map(it => `${it.object.kind} ${it.reason}`)).toContain(
      'Deployment external',
    );
  });

  it('shows a merged bump as unapplied, and not as drift', async () => {
    files.commit({
      'prod/web.yaml': release('web', `${WEB}\n  suspend: true`, '1.1.0'),
      'prod/old.yaml': release('old', `${OLD}\n  suspend: true`),
    });
    await reconcile();

    for (const readSecrets of [true, false]) {
      const { findings, unobserved, unapplied } = await scan({ readSecrets });

      expect([...of(findings, 'web'), ...unobserved]).toEqual([]);
      expect(unapplied.changes).toMatchObject([{ object: { kind: 'Deployment', name: 'web' } }]);
      expect(unapplied.changes[0].fields.map(it => it.after)).toEqual([
        'shop-1.1.0',
        'registry.invalid/shop:1.1.0',
      ]);
    }
  });

  it('after a rollback, compares with the record, or else says that the values have moved on', async () => {
    files.commit({
      'prod/web.yaml': release('web', `${WEB}\n  upgrade: {remediation: {retries: 1}}`, '1.1.0'),
      'prod/values.yaml': 'extra: true\nmode: careful\nreplicas: -1\n',
    });
    await reconcile();

    const [exact, blind] = [await scan(), await scan({ readSecrets: false })];

    expect(exact.owners.find(it => it.ref.name === 'web')).toMatchObject({
      checked: true,
      live: { state: 'failing', chartVersion: '1.0.0' },
    });
    expect([...of(exact.findings, 'web'), ...exact.unobserved]).toEqual([]);
    expect(of(exact.unapplied.changes, 'web')[0].fields).toContainEqual(
      expect.objectContaining({ path: 'spec.replicas', before: 1, after: -1 }),
    );
    expect([...of(blind.findings, 'web'), ...of(blind.checked, 'web')]).toEqual([]);
    expect(new Set(blind.unobserved.map(it => it.reason))).toEqual(new Set(['unknown-release']));
    expect(blind.unapplied.complete).toBe(false);
  });

  it('after a failed upgrade, finds what others wrote, and doubts what helm did', async () => {
    files.commit({ 'prod/web.yaml': release('web', WEB, '1.1.0') });
    await reconcile();
    await plane.kubectl('label', 'deployment/web', 'by=hand');

    for (const readSecrets of [true, false]) {
      const { findings, uncheckedFields, unapplied } = await scan({ readSecrets });

      expect(of(unapplied.problems, 'web')).toMatchObject([
        { code: 'unapplied-unknown', message: expect.stringContaining('is failed') },
      ]);
      expect(of(findings, 'web').map(it => it.path)).toEqual(['metadata.labels.by']);
      expect(uncheckedFields.map(it => `${it.object.name} ${it.path}`)).toContain(
        'web spec.replicas',
      );
    }
    await plane.kubectl('label', 'deployment/web', 'by-');
  });

  it('finds a deleted object and a kept one, unless an upgrade is under way', async () => {
    files.commit({ 'prod/values.yaml': 'mode: careful\n' });
    await reconcile();
    await plane.kubectl('delete', 'deployment/web');

    for (const readSecrets of [true, false]) {
      const findings = of((await scan({ readSecrets })).findings, 'web');

      expect(findings.map(it => [it.object.name, it.kind, it.undo])).toEqual([
        ['web', 'missing', 'flux reconcile helmrelease web --namespace=default --force'],
        ['web-extra', 'orphaned', undefined],
      ]);
    }

    const message = "Running 'upgrade' action with timeout of 5m0s";
    const lastTransitionTime = '2030-01-01T00:00:00Z';
    await setStatus({
      conditions: [
        { type: 'Reconciling', status: 'True', reason: 'Progressing', message, lastTransitionTime },
      ],
    });
    const underWay = await scan();
    expect(of(underWay.findings, 'web')).toEqual([]);
    expect(of(underWay.unobserved, 'web').map(it => it.object.name)).toContain('web');

    await setStatus({ history: null });
    const reasons = of((await scan()).unobserved, 'web').map(it => it.reason);
    expect(new Set(reasons)).toEqual(new Set(['not-applied']));
  });
});
