import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createServiceFactory } from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import {
  startChartRepository,
  startControlPlane,
  startGitea,
  TestRepository,
  waitFor,
} from '@plumbline/sandbox';
import { source, webChart, webRelease, withHelm } from './__testUtils__/charts';
import { deployment, kustomization } from './__testUtils__/fleet';
import { component, of, startPlugin } from './__testUtils__/startPlugin';
import { EnginePool } from './worker/EnginePool';

jest.setTimeout(180_000);

const webAt = version => ({
  'prod/web.yaml': webRelease({
    chart: 'web',
    version,
    sourceRef: { kind: 'HelmRepository', name: 'charts', namespace: 'flux-system' },
  }),
});
const payAt = tag => ({ 'deploy/pay.yaml': deployment('pay', `pay:${tag}-\${REGION}`) });
const readingPay = url =>
  `${source('GitRepository', 'pay', { url, ref: { branch: 'main' } })}---${kustomization(
    'pay',
    './deploy',
  ).replace('name: flux-system }', 'name: pay }')}  postBuild:
    substituteFrom: [{ kind: ConfigMap, name: settings }]
`;

let gitea;
let charts;
beforeAll(async () => {
  [gitea, charts] = await Promise.all([startGitea(), startChartRepository()]);
});
afterAll(() => Promise.all([gitea?.stop(), charts?.stop()]));

// The clusters prod and edge have a repository each, and both follow that of the app pay.
describe('clusters with a chart and a second repository', () => {
  const events = mockServices.events();
  const [local, remote] = [{}, {}];
  let plugin;
  let spy;

  const pulls = async query => (await plugin.client.listPullRequests(query)).items;
  const workloadOf = async name =>
    (await plugin.client.listObjects({ ...of(name), cluster: 'prod' })).items.find(
      ({ ref }) => ref.kind === 'Deployment',
    );
  const imageOf = async name =>
    (await workloadOf(name))?.keyValues.find(({ label }) => label === 'image').value;
  const proposedImages = async pull =>
    (await plugin.client.listChanges({ pullRequest: pull.id })).items
      .filter(({ object }) => object.kind === 'Deployment')
      .map(({ fields }) => fields[0].after);

  async function propose(name, title, files) {
    local[name].commitOn(title, files);
    await remote[name].push(local[name], title);
    await remote[name].openPullRequest({ head: title, title });
  }

  /** The engine's tasks in a scan of prod. */
  async function tasksOfScan() {
    spy.mockClear();
    await plugin.scan();
    return spy.mock.calls.map(([name]) => name);
  }

  beforeAll(async () => {
    await Promise.all([
      ...['1.0.0', '2.0.0'].map(version => charts.publish(webChart, { version })),
      ...['fleet', 'edge', 'pay'].map(async name => {
        remote[name] = await gitea.createRepository(name, { private: true });
      }),
    ]);
    local.pay = new TestRepository(payAt(1));
    local.edge = new TestRepository({
      'edge/pay.yaml': readingPay(`${remote.pay.url}.git`),
      'edge/proxy.yaml': deployment('proxy', 'proxy:1'),
      'vault/kustomization.yaml': 'resources: [vault.yaml]\n',
      'vault/vault.yaml': deployment('vault', 'planted-in-edge'),
    });
    local.fleet = new TestRepository({
      ...webAt('1.x'),
      'prod/charts.yaml': source('HelmRepository', 'charts', { url: charts.url }),
      'prod/mailer.yaml': kustomization('mailer', './mailer'),
      'prod/pay.yaml': readingPay(`ssh://git@127.0.0.1/${remote.pay.fullName}`),
      'mailer/mailer.yaml': deployment('mailer', 'mailer:1'),
    });
    await Promise.all(Object.keys(local).map(name => remote[name].push(local[name])));
    await Promise.all([propose('fleet', 'web', webAt('2.x')), propose('pay', 'pay', payAt(2))]);

    spy = jest.spyOn(EnginePool.prototype, 'run');
    const allow = [
      { host: charts.host, username: 'portal', password: 'planted-password' },
      { host: new URL(gitea.url).host, paths: [remote.pay.fullName] },
    ];
    plugin = await startPlugin({
      database: 'postgres',
      entities: ['web', 'pay', 'mailer'].map(name => component(name)),
      features: [
        createServiceFactory({ service: eventsServiceRef, deps: {}, factory: () => events }),
      ],
      config: {
        integrations: { gitea: [gitea.integration] },
        plumbline: {
          clusters: {
            prod: { repository: remote.fleet.url, path: 'prod', variables: { REGION: 'eu' } },
            edge: { repository: remote.edge.url, path: 'edge', variables: { REGION: 'us' } },
          },
          fetch: { allow },
          pullRequests: { comment: true },
        },
      },
    });
    await plugin.settled();
  });
  afterAll(async () => {
    spy?.mockRestore();
    await plugin?.stop();
    await Promise.all(Object.values(local).map(it => it.remove()));
  });

  it('renders both, with no credential in a worker or a table, and not again while nothing moves', async () => {
    expect([await imageOf('web'), await imageOf('pay')]).toEqual(['web:1.0.0', 'pay:1-eu']);
    const everything = JSON.stringify([spy.mock.calls, plugin.log, await plugin.dump()]);
    expect(everything).not.toContain('planted-password');
    expect(everything).not.toContain(gitea.integration.password);

    spy.mockClear();
    const writes = await plugin.writesDuring(() => plugin.scan());
    expect(writes.filter(sql => !sql.includes('`comment`'))).toEqual([]);
    expect(spy).not.toHaveBeenCalled();
  });

  it("shows a pull request of the app's repository in the clusters that read it, and comments on it", async () => {
    const [inFleet, inPay] = await pulls();

    expect(inFleet).toMatchObject({ number: 1, url: `${remote.fleet.url}/pulls/1` });
    expect(await proposedImages(inFleet)).toEqual(['web:2.0.0']);
    expect(inPay).toMatchObject({
      number: 1,
      url: `${remote.pay.url}/pulls/1`,
      status: 'rendered',
      stale: false,
      clusters: ['edge', 'prod'],
    });
    expect((await proposedImages(inPay)).sort()).toEqual(['pay:2-eu', 'pay:2-us']);
    expect(inPay.highlights[0].fields[0].origin.url).toBe(
      `${remote.pay.url}/src/commit/${inPay.headRevision}/deploy/pay.yaml#L12`,
    );
    expect(await pulls(of('pay'))).toMatchObject([{ id: inPay.id }]);
    expect(
      await plugin.client.listPullRequests({ ...of('mailer'), cluster: 'prod' }),
    ).toMatchObject({ items: [], complete: true });
    await waitFor('the comment', async () =>
      (await gitea.api('GET', `/repos/${remote.pay.fullName}/issues/1/comments`)).some(
        ({ body }) => body.includes('pay:2-eu') && body.includes('pay:2-us'),
      ),
    );
  });

  it('follows a chart version that only a pull request is in range of', async () => {
    await charts.publish(webChart, { version: '2.1.0' });
    await plugin.scan();
    expect(await proposedImages((await pulls(of('web')))[0])).toEqual(['web:2.1.0']);
  });

  it('diffs nothing again for a branch that nobody follows', async () => {
    local.pay.commitOn('experiment', payAt(9));
    await remote.pay.push(local.pay, 'experiment');

    expect(await tasksOfScan()).toEqual(['renderCluster']);
  });

  it('explains a field from the cache, and fills a lost cache while no reader waits', async () => {
    const { id, keyValues } = await workloadOf('pay');
    const origins = () => plugin.client.listOrigins({ object: id, path: keyValues[0].path });
    charts.requests.length = 0;
    expect((await origins()).items[0].origin.url).toContain(`${remote.pay.url}/src/commit/`);
    expect(charts.requests).toEqual([]);

    rmSync(join(plugin.folder, 'cache', `plumbline-cache-${process.getuid()}`), {
      recursive: true,
    });
    await origins();
    await waitFor('the chart', () => charts.requests.includes('/web-1.0.0.tgz'));
  });

  it("does not open another cluster's repository to a pull request", async () => {
    await propose('pay', 'peek', {
      'deploy/kustomization.yaml': `resources: [pay.yaml, '${remote.edge.url}.git//vault?ref=main']\n`,
    });
    await remote.fleet.closePullRequest(1);
    await plugin.scan();

    const { id } = (await pulls()).find(({ title }) => title === 'peek');
    await remote.pay.closePullRequest(2);
    const diff = await plugin.client.listChanges({ pullRequest: id, cluster: 'prod' });
    expect(diff.problems).toContainEqual(expect.objectContaining({ code: 'fetch-not-allowed' }));
    expect(JSON.stringify(diff)).not.toContain('planted-in-edge');
  });

  it("renders the clusters again at an event of the app's repository", async () => {
    local.pay.commit({ 'deploy/other.yaml': deployment('other', 'other:1') });
    await remote.pay.push(local.pay, 'main');
    await events.publish({
      topic: 'gitea',
      eventPayload: { repository: { html_url: remote.pay.url } },
    });
    await plugin.settled();

    const { items } = await plugin.client.listObjects(of('pay'));
    expect(items.filter(({ ref }) => ref.name === 'other')).toHaveLength(2);
    expect(await pulls(of('pay'))).toMatchObject([
      { stale: false, baseRevision: local.pay.git('rev-parse', 'main').trim() },
    ]);
  });

  it('knows no pull requests of an app whose forge refuses, and still those of the others', async () => {
    await gitea.api('PATCH', `/repos/${remote.pay.fullName}`, { has_pull_requests: false });
    await plugin.scan();
    const stateOf = async name =>
      (await plugin.client.listClusters({ ...of(name), cluster: 'prod' })).items[0].pullRequests;

    expect(await stateOf('pay')).toMatchObject({
      status: 'failed',
      cause: expect.stringContaining(remote.pay.url),
    });
    expect(await plugin.client.listPullRequests(of('pay'))).toMatchObject({ complete: false });
    expect(await stateOf('mailer')).toMatchObject({ status: 'ok' });
  });

  it('says that it may not read a repository, and drops the pull requests of one that no cluster reads', async () => {
    const stored = () => plugin.db('pull_requests').pluck('repository');
    local.fleet.commit({ 'prod/pay.yaml': readingPay(`${remote.pay.url}-moved`) });
    await remote.fleet.push(local.fleet, 'main');
    await plugin.scan();

    expect(await plugin.client.listPullRequests({ ...of('pay'), cluster: 'prod' })).toMatchObject({
      items: [],
      complete: false,
      problems: [{ code: 'scan-unavailable', message: expect.stringContaining('fetch.allow') }],
    });
    expect(await stored()).toEqual([remote.pay.url]);

    local.edge.commit({ 'edge/pay.yaml': null });
    await remote.edge.push(local.edge, 'main');
    await plugin.scan('edge');

    expect(await stored()).toEqual([]);
  });

  it("keeps a release's objects, and says so, while its host is down or helm is missing, and follows its range", async () => {
    const problems = async () => {
      await plugin.scan();
      const page = await plugin.client.listObjects({ ...of('web'), cluster: 'prod' });
      return [await imageOf('web'), page.complete, ...page.problems.map(({ code }) => code)];
    };

    charts.isDown = true;
    expect(await problems()).toEqual(['web:1.0.0', false, 'fetch-failed', 'render-outdated']);
    charts.isDown = false;
    await withHelm('exit 127', async () =>
      expect(await problems()).toEqual(['web:1.0.0', false, 'helm-missing', 'render-outdated']),
    );
    expect(await problems()).toEqual(['web:1.0.0', true]);

    await charts.publish(webChart, { version: '1.1.0' });
    expect(await problems()).toEqual(['web:1.1.0', true]);
  });
});

it("renders with what a cluster says, counts commits in an owner's own repository, and keeps findings through an outage", async () => {
  const [cluster, remote] = await Promise.all([
    startControlPlane(),
    gitea.createRepository('live'),
    charts.publish(webChart, { version: '3.0.0' }),
  ]);
  const app = new TestRepository(payAt(1));
  const repository = new TestRepository({
    ...webAt('3.x'),
    'prod/charts.yaml': source('HelmRepository', 'charts', { url: charts.url }),
    'prod/pay.yaml': readingPay(remote.url),
  });
  let plugin;
  try {
    await cluster.kubectl('create', 'namespace', 'shop');
    await cluster.kubectl(
      'create',
      'configmap',
      'settings',
      '-n',
      'flux-system',
      '--from-literal=REGION=live',
    );
    await cluster.reconcile({ repository, entry: 'prod', others: { [remote.url]: app } });
    await cluster.kubectl('set', 'env', '-n', 'shop', 'deployment/web', 'DEBUG=1');
    app.commit(payAt(2));
    await remote.push(app);
    const connection = { kubeconfig: cluster.viewerKubeconfig };
    plugin = await startPlugin({
      entities: ['web', 'pay'].map(name => component(name)),
      config: {
        plumbline: {
          clusters: { prod: { repository: `file://${repository.path}`, path: 'prod', connection } },
          fetch: { allow: [{ host: charts.host }, { host: new URL(gitea.url).host }] },
        },
      },
    });
    await plugin.settled();
    const { client } = plugin;

    expect(JSON.stringify(await client.listObjects(of('pay')))).toContain('pay:2-live');
    expect((await client.listOwners(of('pay'))).items).toMatchObject([
      { live: { commitsBehind: 1 } },
    ]);
    const { items } = await client.listFindings(of('web'));
    expect(items).toMatchObject([{ path: expect.stringContaining('DEBUG') }]);

    charts.isDown = true;
    await plugin.scan();

    expect(await client.listFindings(of('web'))).toMatchObject({
      items: [{ id: items[0].id, state: 'open' }],
      complete: false,
    });
  } finally {
    await plugin?.stop();
    await Promise.all([cluster.stop(), app.remove(), repository.remove()]);
  }
});
