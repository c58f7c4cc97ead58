import { codes, configMap, names, secret, summary, yaml } from '../__testUtils__/fleet';
import { diffText } from '../report';
import { fingerprint } from '../secrets/tracked';
import {
  chartFiles,
  dataOf,
  helmRelease,
  objectOf,
  release,
  settings,
} from './__testUtils__/releases';
import { withSubchartsUnpacked } from './chart/unpackChart';
import { postRender } from './output/postRender';

const UNKNOWN = { $unknown: expect.any(String) };
const ELSEWHERE = { kind: 'ConfigMap', name: 'elsewhere' };
const WITH_UNKNOWNS = { spec: { postBuild: { substituteFrom: [ELSEWHERE] } } };

/** Options under which `${PASSWORD}` is a secret, and any other variable is not known. */
const withPassword = PASSWORD => ({
  spec: { postBuild: { substituteFrom: [ELSEWHERE, { kind: 'Secret', name: 'variables' }] } },
  files: { 'clusters/prod/variables.yaml': yaml(secret('variables', { PASSWORD }, 'flux-system')) },
});

describe('the files of a chart', () => {
  it('lose no line after a document marker', async () => {
    const crd = name => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ${name}}\n`;
    const text = `# generated\n---\n${crd('a')}--- # next\n${crd('b')}---\r\n${crd('c')}`;
    // An upgrade still creates them.
    const { web } = await release({ ...chartFiles({}), 'crds/all.yaml': text }, [
      helmRelease({ install: { crds: 'Skip' } }),
    ]);
    expect(web.objects.map(({ ref }) => `${ref.group} ${ref.name}`)).toEqual(
      ['a', 'b', 'c'].map(name => `apiextensions.k8s.io ${name}`),
    );
  });

  it('do not include one that helm would know by another name', async () => {
    const odd = ['a.json/', 'a.json\0b', 'b/../a.json', './a.json', 'b//a.json', 'b\\a.json'];
    const files = new Map([...odd, '.a', 'b/..c'].map(path => [path, Buffer.alloc(0)]));
    expect([...(await withSubchartsUnpacked(files)).keys()]).toEqual(['.a', 'b/..c']);
  });
});

describe('templates', () => {
  it('give a text that keeps its last line breaks no more of them than helm prints', () => {
    const text = `\n${settings('kept: |+')}    a\n`;
    const made = postRender([{ template: 'a.yaml', text }], {});
    expect(made[0].manifest.data).toEqual({ kept: 'a\n' });
  });

  it('get the values of a map in one order, which is not known', async () => {
    const chart = chartFiles({
      'a.yaml': settings(`all: {{ values .Values.map | join "," }}
        piped: {{ range .Values.map | values }}{{ . }}{{ end }}
        sorted: {{ values .Values.map | sortAlpha | join "" }}
        count: "{{ len (values .Values.map) }}"`),
    });
    const map = Object.fromEntries([...'abcdefghijkl'].map(letter => [letter, letter]));
    const { web, render, fresh } = await release(chart, [helmRelease({ values: { map } })]);
    const content = owner => fingerprint(objectOf(owner, 'settings').manifest);

    expect(dataOf(web)).toEqual({
      all: UNKNOWN,
      piped: UNKNOWN,
      sorted: 'abcdefghijkl',
      count: '12',
    });
    expect(content((await render(undefined, fresh())).web)).toBe(content(web));
  });

  it('that a chart passes on to a program stay as they are written', async () => {
    const passed = 'auth: {{- .password | bcrypt }} at {{ now }}';
    const chart = chartFiles({
      'a.yaml': settings(`value: {{ .Values.passed | quote }}
        file: {{ .Files.Get "files/agent.tpl" | quote }}
        run: {{ tpl .Values.run . | quote }}`),
    });
    const { web } = await release({ ...chart, 'files/agent.tpl': '{{ keys . }}' }, [
      helmRelease({ values: { passed, run: 'id= {{- randAlpha 4 }}' } }),
    ]);
    expect(dataOf(web)).toEqual({
      value: passed,
      file: '{{ keys . }}',
      run: { $unknown: expect.stringMatching(/^id=\(unknown\) /) },
    });
  });
});

describe('a branch that cannot be chosen', () => {
  it("has its objects in doubt, if the chart's default takes it", async () => {
    const template = `{{ if eq .Values.mode "single" }}\n${settings('tag: {{ .Values.tag }}')}{{ end }}`;
    const at = tag => helmRelease({ values: { mode: '${MODE}', tag } });
    const chart = chartFiles({ 'a.yaml': template }, { values: 'mode: single' });
    const { web, diff } = await release(chart, [at('a')], WITH_UNKNOWNS);

    expect(objectOf(web, 'settings').doubt).toMatch(/not known/);
    expect(summary(await diff({ 'apps/web.yaml': yaml(at('b')) }))).toContain(
      'web: modified ConfigMap/settings',
    );
  });

  it.each([
    ['eq .Values.zone "eu"', { values: { zone: '${ZONE}' } }, ['edit-unseen']],
    ['.Values.zone', { valuesFrom: [ELSEWHERE] }, ['values-unknown', 'edit-unseen']],
    ['.Capabilities.APIVersions.Has "example.com/v1"', {}, ['edit-unseen']],
    ['eq .Values.zone "eu"', { values: { zone: 'us' } }, []],
  ])('is not passed off as no change: %s, %j', async (condition, spec, expected) => {
    const template = data => `{{ if ${condition} }}\n${settings(data)}{{ end }}`;
    const { web, diff } = await release(
      chartFiles({ 'a.yaml': template('a: b') }),
      [helmRelease(spec, { reconcileStrategy: 'Revision' })],
      WITH_UNKNOWNS,
    );
    const edited = await diff({ 'charts/web/templates/a.yaml': template('a: c') });

    expect([...names(web), ...edited.changes]).toEqual([]);
    expect(codes(edited)).toEqual(expected);
    expect(diffText(edited).includes('may still change 1 release')).toBe(expected.length > 0);
    expect(codes(await diff({ 'README.md': 'new' }))).toEqual([]);
  });
});

describe('new values', () => {
  it('that no object shows have a warning', async () => {
    const { diff } = await release(chartFiles({ 'a.yaml': settings('n: x{{ .Values.size }}') }));
    const withValues = values => diff({ 'apps/web.yaml': yaml(helmRelease({ values })) });

    expect(codes(await withValues({ sise: 2 }))).toEqual(['values-unused']);
    expect(codes(await withValues({ size: 2 }))).toEqual([]);
  });
});

describe('a values file with variables', () => {
  const chart = chartFiles({
    'a.yaml': settings(`url: {{ .Values.url | quote }}
      level: {{ .Values.level }}
      checksum/notes: {{ .Values.notes | sha256sum | quote }}
      notes: {{ .Values.notes | quote }}`),
  });
  const object = helmRelease({ valuesFrom: [{ kind: 'ConfigMap', name: 'v' }] });
  const objects = file => [configMap('v', { 'values.yaml': file }), object];

  it('hides a secret that YAML cuts short', async () => {
    const file = 'url: db://me:${PASSWORD}@db\nlevel: info\nnotes: a';
    const { web } = await release(chart, objects(file), withPassword('hunter2 #b'));
    expect(dataOf(web)).toMatchObject({ url: { $hidden: true }, level: 'info' });
  });

  it('leads a diff to the edited lines, and not to those of the variables', async () => {
    const file = (level, note) =>
      `url: \${PASSWORD}\nlevel: ${level}\nnotes: |\n  host \${HOST}\n  ${note}\n`;
    const { diff } = await release(chart, objects(file('info', 'old')), withPassword('hunter2'));
    const edited = await diff({ 'apps/web.yaml': yaml(...objects(file('debug', 'new'))) });
    const { fields } = edited.changes.find(({ object: { name } }) => name === 'settings');

    expect(fields.map(({ path, origin }) => `${path} ${origin.file}:${origin.line}`)).toEqual([
      'data["checksum/notes"] apps/web.yaml:10',
      'data.level apps/web.yaml:9',
      'data.notes apps/web.yaml:10',
    ]);
    expect(diffText(edited)).toContain('data["checksum/notes"]: a hidden value changes');
  });
});

describe('owners', () => {
  it('are found in what a ResourceSet and a chart make, with the APIs of their own cluster', async () => {
    const chart = chartFiles({
      'a.yaml': settings(
        `served: "{{ .Capabilities.APIVersions.Has "acme.io/v1" }}"`,
        '{{ .Release.Name }}',
      ),
      'b.yaml': `{{ if .Values.nests }}\n${yaml(
        helmRelease({}, {}, 'inner'),
        helmRelease({ kubeConfig: { secretRef: { name: 'edge' } } }, {}, 'remote'),
      )}{{ end }}`,
    });
    const set = {
      apiVersion: 'fluxcd.controlplane.io/v1',
      kind: 'ResourceSet',
      metadata: { name: 'set', namespace: 'shop' },
      spec: { resources: [helmRelease({ values: { nests: true } })] },
    };
    const capabilities = { kubeVersion: 'v1.30.2', apiVersions: ['acme.io/v1'] };
    const { render } = await release(chart, [set], { entry: { facts: { capabilities } } });
    const { web, inner, remote } = await render();

    expect(
      [web, inner, remote].map(it => [it.parent.name, dataOf(it, it.ref.name).served]),
    ).toEqual([
      ['set', 'true'],
      ['web', 'true'],
      ['web', 'false'],
    ]);
  });
});

describe('a failure', () => {
  it('is not laid on a secret that has no part in it', async () => {
    const schema = { properties: { size: { type: 'integer' } } };
    const { web } = await release(
      { ...chartFiles({}), 'values.schema.json': JSON.stringify(schema) },
      [
        helmRelease({ values: { size: 'big' }, valuesFrom: [{ kind: 'Secret', name: 's' }] }),
        secret('s', { 'values.yaml': 'password: hunter2' }),
      ],
    );
    expect(web.problems).toMatchObject([{ message: expect.stringMatching(/size.*integer/) }]);
  });

  it('is none when the chart wants a version of Kubernetes, and no cluster is at hand', async () => {
    const { web } = await release(chartFiles({}, { kubeVersion: '<1.10.0' }));
    expect([web.status, ...codes(web)]).toEqual(['external', 'release-unknown']);
  });
});
