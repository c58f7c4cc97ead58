import { startChartRepository, startGitea } from '@plumbline/sandbox';
import { codes, summary, yaml } from '../../__testUtils__/fleet';
import { remotesOf } from '../../fetch/__testUtils__/remotes';
import { diffText } from '../../report';
import {
  chartFiles,
  chartSource,
  dataOf,
  helmFleet,
  helmRelease,
  release,
  settings,
  under,
} from '../__testUtils__/releases';

const LABELLED = `apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version | replace "+" "_" }}
`;
const web = (version, more = '') => ({
  ...chartFiles(
    {
      'a.yaml': settings(`version: {{ .Chart.Version }}\nsize: {{ .Values.size }}\n${more}`),
      'b.yaml': LABELLED,
      'c.yaml': LABELLED.replace('Service', 'ServiceAccount'),
    },
    { version, values: 'size: small' },
  ),
  'large.yaml': 'size: large',
});
const FROM_REPOSITORY = { chart: 'web', sourceRef: { kind: 'HelmRepository', name: 'charts' } };

let charts;
let gitea;
let fetcher;
beforeAll(async () => {
  [charts, gitea] = await Promise.all([startChartRepository(), startGitea()]);
  const { host, username, password } = gitea.registry;
  for (const version of ['1.0.0', '1.1.0', '2.0.0-rc.1']) {
    await gitea.registry.pushChart(await charts.publish(web(version)));
  }
  ({ fetcher } = remotesOf([{ host: charts.host }, { host, username, password }]));
}, 120_000);
afterAll(() => Promise.all([charts?.stop(), gitea?.stop()]));

const repository = () => chartSource('HelmRepository', { url: charts.url });
const registry = () =>
  chartSource('HelmRepository', { url: gitea.registry.url, type: 'oci', insecure: true });
const ociRepository = ref =>
  chartSource('OCIRepository', { url: `${gitea.registry.url}/web`, insecure: true, ref });
const rendered = async (objects, applied = undefined) =>
  (await (await helmFleet({ 'apps/web.yaml': yaml(...objects) }, { fetcher })).render(applied)).web;
const releasedAs = (manifest, released) => ({
  ofOwner: async ({ kind }) => (kind === 'HelmRelease' ? { manifest, released } : undefined),
});

describe.each([
  ['an index', repository],
  ['a registry', registry],
])('a chart in %s', (_, source) => {
  it.each([
    [undefined, '1.1.0'],
    ['1.0.0', '1.0.0'],
    ['>=1.0.0-0', '2.0.0-rc.1'],
  ])('has for the range %s the version %s', async (range, version) => {
    const owner = await rendered([
      helmRelease({}, { ...FROM_REPOSITORY, version: range }),
      source(),
    ]);
    expect([dataOf(owner).version, owner.release.chart.version]).toEqual([version, version]);
  });

  it('fails when no version is in the range', async () => {
    const owner = await rendered([
      helmRelease({}, { ...FROM_REPOSITORY, version: '3.x' }),
      source(),
    ]);
    expect(owner.problems).toMatchObject([
      { code: 'chart-not-found', message: expect.stringContaining('2.0.0-rc.1'), line: 13 },
    ]);
  });
});

describe('a chart in a repository', () => {
  it('is the released one, whatever the range now selects', async () => {
    const object = helmRelease({}, { ...FROM_REPOSITORY, valuesFiles: ['large.yaml'] });
    const owner = await rendered(
      [object, repository()],
      releasedAs(object, { chartVersion: '1.0.0+3' }),
    );
    expect(dataOf(owner)).toEqual({ version: '1.0.0+3', size: 'large' });
  });

  it('may be named by a HelmChart', async () => {
    const owner = await rendered([
      helmRelease({ chartRef: { kind: 'HelmChart', name: 'one' } }, null),
      chartSource('HelmChart', { ...FROM_REPOSITORY, version: '~1.0' }, 'one'),
      repository(),
    ]);
    expect(dataOf(owner).version).toBe('1.0.0');
  });

  it('may be put together with other values by an ArtifactGenerator', async () => {
    const copy = [
      { from: '@chart/web/**', to: '@artifact/web/' },
      { from: '@chart/web/large.yaml', to: '@artifact/web/values.yaml', strategy: 'Merge' },
    ];
    const owner = await rendered([
      helmRelease({ chartRef: { kind: 'ExternalArtifact', name: 'mixed' } }, null),
      {
        ...chartSource('ArtifactGenerator', {
          sources: [{ alias: 'chart', kind: 'HelmChart', name: 'one' }],
          artifacts: [{ name: 'mixed', copy }],
        }),
        apiVersion: 'source.extensions.fluxcd.io/v1beta1',
      },
      chartSource('HelmChart', FROM_REPOSITORY, 'one'),
      repository(),
    ]);
    expect(dataOf(owner).size).toBe('large');
  });

  it('has the digest of its OCIRepository in its version', async () => {
    const object = helmRelease({ chartRef: { kind: 'OCIRepository', name: 'charts' } }, null);
    const owner = await rendered([object, ociRepository({ semver: '1.x' })]);
    expect(dataOf(owner).version).toMatch(/^1\.1\.0\+[\da-f]{12}$/);
  });

  it.each([
    ['fetch-not-allowed', () => [chartSource('HelmRepository', { url: 'http://127.0.0.1:1' })]],
    ['external-source', () => []],
  ])('is external with %s', async (code, sources) => {
    const owner = await rendered([helmRelease({}, FROM_REPOSITORY), ...sources()]);
    expect([owner.status, ...codes(owner)]).toEqual(['external', code]);
  });

  it('shows in a bump what changes, and its version labels in one line', async () => {
    const at = version => yaml(helmRelease({}, { ...FROM_REPOSITORY, version }), repository());
    const { diff } = await helmFleet({ 'apps/web.yaml': at('1.0.0') }, { fetcher });
    const result = await diff({ 'apps/web.yaml': at('1.1.0') });

    expect(summary(result)).toHaveLength(4);
    expect(result.changes[1].chart).toEqual({
      name: 'web',
      version: '1.1.0',
      previousVersion: '1.0.0',
    });
    expect(diffText(result)).toContain(`HelmRelease shop/web in prod: what its chart makes
~ chart web 1.0.0 -> 1.1.0: the version labels of 2 objects  (apps/web.yaml:13)
~ ConfigMap shop/settings
    data.version: "1.0.0" -> "1.1.0"  (apps/web.yaml:13)

3 changes in 1 cluster.`);
  });
});

describe('a chart in Git', () => {
  it('gets the dependencies that it lacks, as its lock has them', async () => {
    const dependencies = version => [
      { name: 'web', version, repository: charts.url, alias: 'front' },
      { name: 'local', version: '1.x', repository: 'file://../local' },
      { name: 'held', version: '1.x', repository: 'https://charts.example.com' },
    ];
    const own = name => chartFiles({ 'a.yaml': settings('a: b', name) }, { name });
    const chart = {
      ...chartFiles(
        {},
        { name: 'all', values: 'front: {size: medium}', dependencies: dependencies('1.x') },
      ),
      'Chart.lock': yaml({ dependencies: dependencies('1.0.0') }),
      ...under('charts/held', own('held')),
    };
    const { web: owner } = await release(chart, undefined, {
      fetcher,
      files: under('charts/local', own('local')),
    });

    expect(dataOf(owner)).toEqual({ version: '1.0.0', size: 'medium' });
    expect([dataOf(owner, 'local'), dataOf(owner, 'held')]).toEqual([{ a: 'b' }, { a: 'b' }]);
    expect(owner.files).toContain('charts/local/templates/a.yaml');
  });

  it.each([
    ['no lock', undefined, ['one', 'two']],
    ['a lock, which has no aliases', [1, 2], ['two']],
  ])(
    'that needs two versions of a chart, with %s, gets what Flux gets',
    async (_, locked, names) => {
      const needed = n => ({
        name: 'part',
        version: `${n}.0.0`,
        repository: `file://../part-${n}`,
      });
      const part = (n, name) =>
        under(
          `charts/part-${n}`,
          chartFiles({ 'a.yaml': settings('a: b', name) }, { name: 'part', version: `${n}.0.0` }),
        );
      const dependencies = [1, 2].map(n => ({ ...needed(n), alias: `part${n}` }));
      const chart = {
        ...chartFiles({}, { name: 'all', dependencies }),
        ...(locked && { 'Chart.lock': yaml({ dependencies: locked.map(needed) }) }),
      };
      const { web: owner } = await release(chart, undefined, {
        files: { ...part(1, 'one'), ...part(2, 'two') },
      });

      expect(owner.objects.map(({ ref }) => ref.name).sort()).toEqual(names);
    },
  );

  it('has no change in a pull request that only moves its revision', async () => {
    const object = helmRelease({}, { reconcileStrategy: 'Revision', valuesFiles: ['prod.yaml'] });
    const { web: owner, diff } = await release(web('1.0.0'), [object], {
      files: { 'prod.yaml': '# Prod\nsize: huge\n' },
    });
    const edited = await diff({ 'prod.yaml': '# Prod\nsize: tiny\n' });

    expect(dataOf(owner)).toEqual({
      version: { $unknown: expect.stringMatching(/suffix/) },
      size: 'huge',
    });
    expect((await diff({ 'README.md': 'text' })).changes).toEqual([]);
    expect(edited.changes).toMatchObject([
      { fields: [{ path: 'data.size', origin: { file: 'prod.yaml', line: 2 } }], consequences: [] },
    ]);
  });

  it('is held to its schema, unless that refers to another file', async () => {
    const schema = size => ({ 'values.schema.json': JSON.stringify({ properties: { size } }) });
    const strict = await release({ ...web('1.0.0'), ...schema({ enum: ['large'] }) });
    const remote = await release({
      ...web('1.0.0'),
      ...schema({ $ref: `${charts.url}/size.json` }),
    });

    expect([codes(strict.web), codes(remote.web)]).toEqual([['chart-failed'], []]);
    expect(charts.requests).not.toContain('/size.json');
  });
});
