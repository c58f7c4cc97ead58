import { startChartRepository, TestRepository } from '@plumbline/sandbox';
import { deployment, kustomization } from './__testUtils__/fleet';
import { component, of, startPlugin } from './__testUtils__/startPlugin';

const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.2.0\n',
  'values.yaml': 'image: { tag: latest }\n',
  'templates/deployment.yaml': deployment('{{ .Release.Name }}-web', 'web:{{ .Values.image.tag }}'),
};

const source = (name, url) => `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: { name: ${name}, namespace: shop }
spec: { url: "${url}" }
`;

/** Its tag is on line 8. */
const release = (name, from) => `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: ${name}, namespace: shop }
spec:
  chart:
    spec: { chart: web, version: 1.x, sourceRef: { kind: HelmRepository, name: ${from} } }
  values:
    image: { tag: 3.1.0 }
`;

let charts;
let repository;
let plugin;
const named = items => items.map(({ ref }) => `${ref.kind} ${ref.name}`);
const keyValuesOf = async name =>
  (await plugin.client.listObjects(of(name))).items.flatMap(({ ref, keyValues }) =>
    keyValues.map(({ label, value, origin, resolved, chartDefault }) => ({
      [`${ref.kind} ${label}`]: value,
      ...(origin && { line: origin.line }),
      resolved,
      chartDefault,
    })),
  );

beforeAll(async () => {
  charts = await startChartRepository();
  await charts.publish(CHART);
  repository = new TestRepository({
    'clusters/prod/apps.yaml': kustomization('apps', './apps'),
    'apps/near.yaml': source('near', charts.url),
    'apps/far.yaml': source('far', 'https://charts.example.invalid/acme'),
    'apps/cart.yaml': release('cart', 'near'),
    'apps/blog.yaml': release('blog', 'near'),
    'apps/mail.yaml': release('mail', 'far'),
  });
  const prod = { repository: `file://${repository.path}`, path: 'clusters/prod' };
  plugin = await startPlugin({
    entities: ['cart-web', 'mail', 'mail-web'].map(name => component(name)),
    config: { plumbline: { clusters: { prod }, fetch: { allow: [{ host: charts.host }] } } },
  });
  await plugin.settled();
});
afterAll(() => Promise.all([plugin?.stop(), repository?.remove(), charts?.stop()]));

it("finds a chart's workload by its name, with its release under the Kustomization", async () => {
  const { items } = await plugin.client.listOwners(of('cart-web'));

  expect(named(items)).toEqual(['Kustomization apps', 'HelmRelease cart']);
  expect(items[1]).toMatchObject({
    chart: { version: '1.2.0' },
    values: { file: 'apps/cart.yaml' },
  });
  expect(items.flatMap(({ files }) => files).filter(({ readers }) => readers !== 1)).toEqual([]);
});

it("gives each key value once: the line of a value, a chart's default, and what a range selects", async () => {
  expect(await keyValuesOf('cart-web')).toEqual([
    { 'Deployment image': 'web:3.1.0', line: 8 },
    { 'Deployment replicas': 2, chartDefault: true },
    { 'HelmRelease chart': '1.x', line: 6, resolved: '1.2.0' },
  ]);
});

it('shows the values of a chart that may not be fetched, and counts only that one as not expanded', async () => {
  const { items, problems } = await plugin.client.listClusters();

  expect(await keyValuesOf('mail')).toEqual([
    { 'HelmRelease image': '3.1.0', line: 8 },
    { 'HelmRelease chart': '1.x', line: 6 },
  ]);
  expect(items[0].counts).toMatchObject({ owners: 5, renderedOwners: 4, unexpandedCharts: 1 });
  expect(problems.flatMap(({ allow }) => allow?.host ?? [])).toEqual(['charts.example.invalid']);
});

it('admits that such a chart may hold an entity that is not found', async () => {
  const { items } = await plugin.client.listClusters(of('mail-web'));

  expect(items[0].match).toMatchObject({ status: 'none', unrendered: { HelmRelease: 1 } });
});

it('takes a release for one app, and lists the one that no entity claims', async () => {
  expect(named((await plugin.client.listApps()).items)).toEqual([
    'HelmRelease blog',
    'HelmRelease cart',
    'HelmRelease mail',
  ]);
  expect(named((await plugin.client.listOwners({ unclaimed: true })).items)).toEqual([
    'HelmRelease blog',
  ]);
});
