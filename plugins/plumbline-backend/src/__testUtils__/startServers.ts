import {
  startChartRepository,
  startControlPlane,
  startGitea,
  startPostgres,
  TestRepository,
} from '@plumbline/sandbox';
import { source, webChart, webRelease } from './charts';
import { cartOverlay, deployment, fleet, kustomization } from './fleet';
import { component } from './startPlugin';

/**
 * Starts all that an installation talks to. prod has a connection, a pull request and four labels set by hand on cart.
 * edge has a chart, and reads the repository of pay. Each of the three repositories has `push(files)`.
 */
export async function startServers() {
  const [postgres, gitea, api, charts] = await Promise.all([
    startPostgres(),
    startGitea(),
    startControlPlane(),
    startChartRepository(),
  ]);
  async function publish(name, files) {
    const [local, remote] = [new TestRepository(files), await gitea.createRepository(name)];
    await remote.push(local);
    async function push(changes) {
      const revision = local.commit(changes);
      await remote.push(local, 'main');
      return revision;
    }
    return { local, remote, push };
  }

  const prod = await publish('fleet', fleet);
  const pay = await publish('pay', { 'pay/pay.yaml': deployment('pay', 'pay:1') });
  const sourceRef = { kind: 'HelmRepository', name: 'charts', namespace: 'flux-system' };
  const edge = await publish('edge', {
    'edge/charts.yaml': source('HelmRepository', 'charts', { url: charts.url }),
    'edge/web.yaml': webRelease({ chart: 'web', version: '1.0.0', sourceRef }),
    'edge/source.yaml': source('GitRepository', 'pay', {
      url: pay.remote.url,
      ref: { branch: 'main' },
    }),
    'edge/pay.yaml': kustomization('pay', './pay').replace('name: flux-system', 'name: pay'),
  });
  prod.local.commitOn('topic', { 'team/search.yaml': deployment('search', 'search:2') });
  await prod.remote.push(prod.local, 'topic');
  const reconcile = () => api.reconcile({ repository: prod.local, entry: 'clusters/prod' });
  await Promise.all([
    reconcile(),
    charts.publish(webChart, { version: '1.0.0' }),
    prod.remote.openPullRequest({ head: 'topic', title: 'Update search' }),
  ]);
  await api.kubectl('label', '--namespace=shop', 'deploy/cart', 'a=1', 'b=1', 'c=1', 'd=1');

  const database = postgres.newInstallation();
  const connection = { kubeconfig: api.viewerKubeconfig, readSecrets: true };
  const clusters = {
    prod: { repository: prod.remote.url, path: 'clusters/prod', connection },
    edge: { repository: edge.remote.url, path: 'edge' },
  };
  const allow = [{ host: charts.host }, { host: gitea.integration.host }];
  const relations = [{ type: 'ownedBy', targetRef: 'group:default/shop' }];
  return {
    ...{ postgres, gitea, api, prod, pay, reconcile },
    /** For knex. */
    store: {
      client: 'pg',
      connection: { ...postgres.connection, database: `${database.prefix}plumbline` },
    },
    /** What `startProcess` takes for a replica. */
    replica: ({ fetchLimits, ...plumbline }) => ({
      database,
      entities: [{ ...component('cart'), relations }, component('pay'), component('web')],
      config: {
        integrations: { gitea: [gitea.integration] },
        plumbline: { clusters, fetch: { allow, limits: fetchLimits }, ...plumbline },
      },
    }),
    /** Pushes a new tag for cart, and gives the commit. */
    release: tag => prod.push({ 'overlays/cart/kustomization.yaml': cartOverlay(`v${tag}`) }),
    async stop() {
      await Promise.all([postgres, gitea, api, charts].map(it => it.stop()));
      await Promise.all([prod, pay, edge].map(it => it.local.remove()));
    },
  };
}
