import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { packageChart, startGitea, TestRepository } from '@plumbline/sandbox';
import { stringify } from 'yaml';
import { checkedJson } from './__testUtils__/checkedJson';

jest.setTimeout(120_000);

const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'templates/settings.yaml': `apiVersion: v1
kind: ConfigMap
metadata: {name: web}
data: {zone: "{{ .Values.zone }}", chart: "{{ .Chart.Version }}"}
`,
};

const object = (type, name, spec) => {
  const [apiVersion, kind] = type.split(' ');
  const metadata = { name, namespace: 'flux-system' };
  return `---\n${stringify({ apiVersion, kind, metadata, spec })}`;
};
const source = (kind, name, spec) => object(`source.toolkit.fluxcd.io/v1 ${kind}`, name, spec);
const kustomization = (name, kind, from, spec) =>
  object('kustomize.toolkit.fluxcd.io/v1 Kustomization', name, {
    sourceRef: { kind, name: from },
    ...spec,
  });
const release = (name, version) =>
  object('helm.toolkit.fluxcd.io/v2 HelmRelease', name, {
    chart: { spec: { chart: 'web', version, sourceRef: { kind: 'HelmRepository', name: 'acme' } } },
    targetNamespace: name,
    values: { zone: '${ZONE}' },
  });
const settings = mode =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: pay, namespace: shop}\ndata: {mode: ${mode}}\n`;

let gitea;
let fleet;
let app;
let cache;
let allow;

beforeAll(async () => {
  execFileSync(process.execPath, [join(__dirname, '../scripts/bundle.js')]);
  gitea = await startGitea();
  const { registry } = gitea;
  await gitea.api('PATCH', '/admin/users/acme', { login_name: 'acme', visibility: 'private' });
  await registry.pushChart(await packageChart(CHART));
  await registry.pushChart(await packageChart(CHART, { version: '1.1.0' }));
  allow = ['--allow', `${registry.host}/acme=LOGIN`];
  cache = new TestRepository();
  app = new TestRepository({ 'deploy/pay.yaml': settings('test') });
  app.git('remote', 'add', 'origin', `${gitea.url}/acme/pay.git`);
  fleet = new TestRepository({
    'clusters/prod/all.yaml': [
      source('HelmRepository', 'acme', { type: 'oci', url: registry.url, insecure: true }),
      source('GitRepository', 'pay', { url: `${gitea.url}/acme/pay`, ref: { branch: 'main' } }),
      source('OCIRepository', 'built', { url: 'oci://registry.example.com/acme/built' }),
      kustomization('pay', 'GitRepository', 'pay', { path: 'deploy' }),
      kustomization('built', 'OCIRepository', 'built', { namePrefix: 'built-' }),
      kustomization('apps', 'GitRepository', 'flux-system', {
        path: 'apps',
        postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }] },
      }),
    ].join(''),
    'apps/web.yaml': release('web', '1.0.0'),
    'apps/admin.yaml': release('admin', '1.0.0'),
    'built/pay.yaml': settings('built'),
  });
  await (await gitea.createRepository('pay')).push(app);
  await (await gitea.createRepository('fleet')).push(fleet);
});
afterAll(() => gitea?.stop());

function plumbline(repository, ...args) {
  const env = { ...process.env, XDG_CACHE_HOME: cache.path, LOGIN: `acme:${gitea.token}` };
  const command = [join(__dirname, '../bin/plumbline'), ...args];
  return new Promise(resolve =>
    execFile(process.execPath, command, { cwd: repository.path, env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

const json = async (...args) =>
  checkedJson(args[1], (await plumbline(...args, '-o', 'json')).stdout);

describe('what a repository does not hold', () => {
  it('is not fetched without --allow, and each cause is told once', async () => {
    const { status, stdout, stderr } = await plumbline(fleet, 'render', '--helm');
    expect(status).toBe(0);
    expect(stdout).toContain('# HelmRelease flux-system/web in clusters/prod: external');
    expect(stderr.split(`--allow ${gitea.registry.host}`)).toHaveLength(2);
    expect(stderr).not.toMatch(/plumbline\.(fetch|clusters)/);
  });

  it('comes from a private registry, another repository, a folder and --var', async () => {
    const { owners } = await json(
      ...[fleet, 'render', '--helm', ...allow, '--var', 'ZONE=eu'],
      ...['--artifact', 'oci://registry.example.com/acme/built=built'],
    );
    const data = name => owners.find(({ ref }) => ref.name === name).objects[0].data;
    expect(['web', 'pay', 'built'].map(data)).toEqual([
      { zone: 'eu', chart: '1.0.0' },
      { mode: 'test' },
      { mode: 'built' },
    ]);
  });

  it("shows a chart's objects in a diff only with --helm", async () => {
    fleet.commitOn('bump', { 'apps/web.yaml': release('web', '1.x') });
    const kinds = async (...flags) =>
      (await json(fleet, 'diff', '--base=main', '--head=bump', ...allow, ...flags)).changes.map(
        change => change.object.kind,
      );
    expect(await kinds()).toEqual(['HelmRelease']);
    expect(await kinds('--helm')).toEqual(['HelmRelease', 'ConfigMap']);
  });

  it("diffs an app's own repository in the clusters of --fleet", async () => {
    app.commitOn('live', { 'deploy/pay.yaml': settings('live') });
    const diff = ['diff', '--base=main', '--head=live', '--fleet', `${gitea.url}/acme/fleet`];
    expect((await json(app, ...diff, ...allow)).changes).toMatchObject([
      { owner: { cluster: 'clusters/prod', name: 'pay' }, fields: [{ after: 'live' }] },
    ]);
    expect(await plumbline(app, ...diff)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is not allowed'),
    });
  });

  it('refuses an --artifact that no source has, and does not say that nothing changes', async () => {
    fleet.commitOn('built', { 'built/pay.yaml': settings('again') });
    const url = 'oci://registry.example.com/acme/built';
    const diff = ['diff', '--base=main', '--head=built', '--artifact', `${url}:latest=built`];
    expect(await plumbline(fleet, ...diff)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(`as one of: ${url}.`),
    });
  });

  it('refuses a --fleet of which no cluster reads the repository, as in a fork', async () => {
    const fork = new TestRepository({ 'deploy/pay.yaml': settings('test') });
    fork.commitOn('live', { 'deploy/pay.yaml': settings('live') });
    const diff = ['diff', '--base=main', '--head=live', '--fleet', `${gitea.url}/acme/fleet`];
    expect(await plumbline(fork, ...diff, ...allow)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('No cluster of --fleet reads'),
    });
  });

  it('says that charts are left out without --helm', async () => {
    const hint = 'The objects of 2 HelmReleases are left out: give --helm.';
    const diff = ['diff', '--base=main', '--head=main'];
    expect((await plumbline(fleet, ...diff)).stdout).toContain(hint);
    expect((await plumbline(fleet, ...diff, '--helm')).stdout).not.toContain('--helm.');
    expect((await plumbline(fleet, 'explain', 'ConfigMap/web/web', 'data')).stderr).toContain(hint);
  });

  it.each([
    ['--allow', 'a b', 'Write HOST or HOST/PATH'],
    ['--allow', 'example.com=NO_SUCH_LOGIN', 'Set the environment variable NO_SUCH_LOGIN'],
    ['--var', 'a-b=1', 'Write NAME=VALUE'],
  ])('refuses %s %s', async (flag, value, fix) => {
    expect(await plumbline(fleet, 'render', flag, value)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(fix),
    });
  });
});
