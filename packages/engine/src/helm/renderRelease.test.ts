import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseFieldPath } from '@plumbline/model';
import { apps, codes, configMap, fleet, names, shown, yaml } from '../__testUtils__/fleet';
import {
  chartFiles,
  dataOf,
  helmFleet,
  helmRelease,
  objectOf,
  release,
  settings,
  under,
} from './__testUtils__/releases';

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicaCount }}
  template:
    spec:
      containers:
        - name: app
          image: {{ .Values.image.repository }}:{{ .Values.image.tag }}
          resources: {{ toJson .Values.resources }}
`;
const VALUES =
  'replicaCount: 1\nretries: 3\nimage:\n  repository: acme/web\n  tag: "1"\nresources: {}\n';
const WEB = chartFiles({ 'web.yaml': DEPLOYMENT }, { values: VALUES });
const ECHO = chartFiles({ 'all.yaml': settings('all: {{ toJson .Values | quote }}') });
const valuesOf = owner => JSON.parse(dataOf(owner).all);
const from = (name, more = {}) => ({ kind: 'ConfigMap', name, ...more });

const folder = mkdtempSync(join(tmpdir(), 'plumbline-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** The real helm, behind a script that notes each run's arguments and environment. */
function notingHelm(name) {
  const [command, log] = [name, `${name}.log`].map(file => join(folder, file));
  writeFileSync(
    command,
    `#!/bin/sh\necho "$@" $(/usr/bin/env) >> ${log}\nPATH='${process.env.PATH}' exec helm "$@"\n`,
  );
  chmodSync(command, 0o755);
  return { command, runs: () => readFileSync(log, 'utf8').trim().split('\n') };
}

describe('a HelmRelease', () => {
  it('is an owner under its Kustomization, of what helm-controller applies', async () => {
    const crd = (kind, scope) => ({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `${kind.toLowerCase()}s.acme.io` },
      spec: { group: 'acme.io', names: { kind }, scope },
    });
    const object = (apiVersion, kind, name, annotations) => ({
      apiVersion,
      kind,
      metadata: { name, annotations },
    });
    const others = yaml(
      object('acme.io/v1', 'Zone', 'eu'),
      object('other.io/v1', 'Monitor', 'kept', { 'helm.sh/resource-policy': 'keep' }),
      object('rbac.authorization.k8s.io/v1', 'ClusterRole', 'reader'),
      object('batch/v1', 'Job', 'migrate', { 'helm.sh/hook': 'pre-upgrade' }),
      object('v1', 'Pod', 'smoke', { 'helm.sh/hook': 'test' }),
    );
    const { web } = await release(
      {
        ...WEB,
        'templates/others.yaml': others,
        'crds/all.yaml': `---\n# Source: web/templates/x.yaml\n${yaml(crd('Zone', 'Cluster'), configMap('stray'))}`,
        '.helmignore': '*.bak\n',
        'templates/old.bak': '{{ fail "ignored" }}',
      },
      [helmRelease({ targetNamespace: 'store', commonMetadata: { labels: { team: 'a' } } })],
    );

    expect(web).toMatchObject({ status: 'rendered', parent: { name: 'apps' }, problems: [] });
    expect(
      web.objects
        .map(it => `${it.ref.namespace}/${it.ref.name} ${web.applies(it)} ${web.prunes(it)}`)
        .sort(),
    ).toEqual([
      '/eu always true',
      '/reader always true',
      '/zones.acme.io once false',
      'store/kept always false',
      'store/store-web always true',
    ]);
    expect(web.release.hooks.map(({ ref }) => ref.name)).toEqual(['migrate']);
    expect(shown(web, 'store-web').metadata.labels).toEqual({
      team: 'a',
      'helm.toolkit.fluxcd.io/name': 'web',
      'helm.toolkit.fluxcd.io/namespace': 'shop',
    });
    expect(web.files).toContain('charts/web/templates/web.yaml');
    expect(web.files).not.toContain('charts/web/templates/old.bak');
  });

  it('is no owner unless charts are expanded', async () => {
    const { render } = await fleet({ ...apps(), 'apps/web.yaml': yaml(helmRelease()) });
    expect(Object.keys(await render())).toEqual(['flux-system', 'apps']);
  });

  it('merges its values as helm-controller does', async () => {
    const valuesFrom = [
      from('a'),
      from('a', { valuesKey: 'later' }),
      from('a', { valuesKey: 'lacking', optional: true }),
      from('a', { valuesKey: 'port', targetPath: 'inline.port' }),
      from('a', { valuesKey: 'port', targetPath: 'top' }),
      from('a', { valuesKey: 'list', targetPath: 'hosts[1].a\\.b' }),
      from('a', { valuesKey: 'list', targetPath: 'raw', literal: true }),
    ];
    const data = {
      'values.yaml': 'm: {a: 1, b: yes}\r\n',
      later: 'm: {a: 2, c: "\\u2028"}',
      port: '80',
      list: '{x,1}',
    };
    const values = { m: { d: 4 }, inline: { port: 1 }, top: 1 };
    const { web } = await release(ECHO, [
      helmRelease({ valuesFrom, values }),
      configMap('a', data),
    ]);

    expect(valuesOf(web)).toEqual({
      m: { a: 2, b: true, c: '\u2028', d: 4 },
      inline: { port: 80 },
      top: 1,
      hosts: [null, { 'a.b': ['x', 1] }],
      raw: '{x,1}',
    });
  });

  it('says which line feeds a field, or that the chart does', async () => {
    const postRenderers = [
      {
        kustomize: {
          patches: [
            {
              target: { kind: 'Deployment' },
              patch: '- op: add\n  path: /spec/paused\n  value: true\n',
            },
          ],
        },
      },
    ];
    const files = {
      'apps/values.yaml': 'retries: 2\nimage:\n  tag: 1.4.2\n',
      'apps/kustomization.yaml': yaml({
        resources: ['web.yaml'],
        configMapGenerator: [
          {
            name: 'v',
            namespace: 'shop',
            files: ['values.yaml'],
            options: { disableNameSuffixHash: true },
          },
        ],
      }),
    };
    const object = helmRelease({
      valuesFrom: [from('v')],
      values: { replicaCount: 2 },
      postRenderers,
    });
    const { web } = await release(WEB, [object], { files });
    const explain = path =>
      web
        .explain(objectOf(web, 'web'), parseFieldPath(path))
        .map(({ by, origin }) => `${by} ${origin?.file}:${origin?.line}`);
    const lineOf = text =>
      yaml(object)
        .split('\n')
        .findIndex(line => line.includes(text)) + 1;

    expect(explain('spec.template.spec.containers[name=app].image')).toEqual([
      'chart default charts/web/values.yaml:4',
      'value image.tag apps/values.yaml:3',
    ]);
    expect(explain('spec.replicas')).toEqual([
      `value replicaCount apps/web.yaml:${lineOf('replicaCount')}`,
    ]);
    expect(explain('spec.template.spec.containers[name=app].resources.limits')).toEqual([
      'chart default undefined:undefined',
    ]);
    expect(explain('spec.paused').at(-1)).toBe(
      `spec.postRenderers apps/web.yaml:${lineOf('value: true')}`,
    );
    expect(web.release.valuesOrigin()).toMatchObject({ file: 'apps/values.yaml', line: 1 });
    expect(web.originOf(objectOf(web, 'web')).file).toBe('charts/web/templates/web.yaml');
  });

  it('runs its post-renderers in order', async () => {
    const images = (name, newName) => ({ kustomize: { images: [{ name, newName }] } });
    const { web } = await release(WEB, [
      helmRelease({ postRenderers: [images('acme/web', 'b'), images('b', 'c')] }),
    ]);
    expect(shown(web, 'web').spec.template.spec.containers[0].image).toBe('c:1');
  });

  it("has its cluster's capabilities, and no others", async () => {
    const chart = chartFiles({
      'c.yaml': settings(`version: {{ .Capabilities.KubeVersion.Version }}
        has: {{ list ("acme.io/v1" | .Capabilities.APIVersions.Has) ($.Capabilities.APIVersions.Has "batch/v1") | quote }}`),
    });
    const capabilities = { kubeVersion: 'v1.30.2', apiVersions: ['acme.io/v1'] };
    const { web } = await release(chart, undefined, { entry: { facts: { capabilities } } });
    expect(dataOf(web)).toEqual({ version: 'v1.30.2', has: '[true false]' });
  });

  it('may make more owners', async () => {
    const inner = helmRelease({}, { chart: './charts/inner' }, 'inner');
    const { render } = await release(chartFiles({ 'inner.yaml': yaml(inner) }), undefined, {
      files: under('charts/inner', WEB),
    });
    expect((await render()).inner).toMatchObject({ status: 'rendered', parent: { name: 'web' } });
  });

  it('runs helm once for the same chart and values, with no environment', async () => {
    const { command, runs } = notingHelm('counted');
    // The values come from a later owner, so this takes two passes.
    const { web, git, render } = await release(WEB, [helmRelease({ valuesFrom: [from('v')] })], {
      helm: { command },
      spec: { postBuild: { substituteFrom: [from('later')] } },
      files: {
        'apps/v.yaml': yaml(
          configMap('v', { 'values.yaml': 'replicaCount: ${N}' }),
          configMap('later', { N: '4' }, 'flux-system'),
        ),
      },
    });
    git.commit({ 'apps/other.yaml': yaml(configMap('other')) });

    expect(shown(web, 'web').spec.replicas).toBe(4);
    expect((await render()).web.objects).toBe(web.objects);
    expect(runs()).toHaveLength(1);
    expect(runs()[0]).not.toMatch(/HOME=|PATH=/);
  });

  it('spoils only itself when it fails or never ends, and is not run again', async () => {
    const { command, runs } = notingHelm('bounded');
    const charts = {
      good: WEB,
      failing: chartFiles({ 'a.yaml': '{{ required "host is needed" .Values.host }}' }),
      endless: chartFiles({
        'a.yaml': '{{ range until 99999 }}{{ range until 99999 }}{{ end }}{{ end }}',
      }),
      twice: chartFiles({ 'a.yaml': settings('a: b'), 'b.yaml': settings('a: c') }),
      nameless: { 'Chart.yaml': 'version: 1.0.0' },
      absent: {},
    };
    const { render } = await helmFleet(
      Object.assign(
        {
          'apps/all.yaml': yaml(
            ...Object.keys(charts).map(name => helmRelease({}, { chart: name }, name)),
          ),
        },
        ...Object.entries(charts).map(([name, files]) => under(name, files)),
      ),
      { helm: { command, seconds: 1 } },
    );
    await render();
    const owners = await render();

    expect(
      Object.keys(charts).map(name => `${owners[name].status} ${codes(owners[name])}`),
    ).toEqual([
      'rendered ',
      'failed chart-failed',
      'failed limit-exceeded',
      'failed chart-failed',
      'failed invalid-chart',
      'failed chart-not-found',
    ]);
    expect(owners.failing.problems[0]).toMatchObject({
      file: 'apps/all.yaml',
      message: expect.stringMatching(/templates\/a.yaml:1.*host is needed$/),
    });
    expect(runs()).toHaveLength(4);
  });

  it.each([
    ['values-missing', { valuesFrom: [from('a', { valuesKey: 'other' })] }],
    ['invalid-values', { valuesFrom: [from('a', { valuesKey: 'bad' })] }],
    ['invalid-values', { valuesFrom: [from('a', { valuesKey: 'commas', targetPath: 'x' })] }],
    ['invalid-spec', { values: [] }],
    ['invalid-spec', { chartRef: { kind: 'HelmChart', name: 'too' } }],
    ['unsupported', { postRenderers: [{ kustomize: { patchesJson6902: [{}] } }] }],
  ])('fails with %s for %j', async (code, spec) => {
    const { web } = await release(ECHO, [
      helmRelease(spec),
      configMap('a', { bad: 'a: [', commas: 'a,b' }),
    ]);
    expect(web).toMatchObject({ status: 'failed', problems: [{ code, file: 'apps/web.yaml' }] });
  });

  it('is external without helm, and all else is rendered', async () => {
    const { web, render } = await release(WEB, undefined, { helm: { command: 'no-such-helm' } });
    expect(web).toMatchObject({
      status: 'external',
      problems: [{ code: 'helm-missing', severity: 'warning' }],
    });
    expect(names((await render()).apps)).toEqual(['web']);
  });

  it('is external with a helm so old that it cannot be kept from DNS lookups', async () => {
    const command = join(folder, 'old');
    const refusal = 'echo "Error: unknown flag: --enable-dns" >&2; exit 1';
    writeFileSync(command, `#!/bin/sh\ncase "$*" in *--enable-dns=false*) ${refusal};; esac\n`, {
      mode: 0o755,
    });
    expect((await release(WEB, undefined, { helm: { command } })).web).toMatchObject({
      status: 'external',
      problems: [{ code: 'helm-missing', message: expect.stringContaining('too old') }],
    });
  });

  it('keeps secrets out of the arguments of helm', async () => {
    const { command, runs } = notingHelm('discreet');
    const secret = { ...configMap('s'), kind: 'Secret', stringData: { pw: 'hunter2-secret' } };
    await release(
      ECHO,
      [
        helmRelease({
          valuesFrom: [{ kind: 'Secret', name: 's', valuesKey: 'pw', targetPath: 'pw' }],
        }),
        secret,
      ],
      { helm: { command } },
    );
    expect(runs()).toHaveLength(2);
    expect(runs().join()).not.toContain('hunter2');
  });
});
