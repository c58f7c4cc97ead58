import { startControlPlane, startGitea, TestRepository } from '@plumbline/sandbox';
import { cartOverlay, deployment, fleet, kustomization } from './fleet';
import { component, startPlugin } from './startPlugin';

const vault = image => deployment('vault', image).replace('namespace: shop', 'namespace: bank');

const FILES = {
  ...fleet,
  'clusters/prod/bank.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: { name: bank }\n',
  'clusters/staging/cart.yaml': `${kustomization('cart', './base/cart')}  dependsOn: [{ name: absent }]\n`,
  'apps/prod/kustomization.yaml': 'resources: [cart.yaml, team.yaml, vault.yaml]\n',
  'apps/prod/vault.yaml': `${kustomization('vault', './vault')}  dependsOn: [{ name: cart }]\n`,
  'vault/deployment.yaml': vault('vault:1'),
  'team/forgotten.yaml': deployment('forgotten', 'forgotten:1'),
  'README.md': 'The fleet\n',
};

const BRANCHES = {
  'Update cart': { 'overlays/cart/kustomization.yaml': cartOverlay('1.5.0') },
  'Update the vault': { 'vault/deployment.yaml': vault('vault:2') },
  'Update both': {
    'overlays/cart/kustomization.yaml': cartOverlay('1.6.0'),
    'vault/deployment.yaml': vault('vault:3'),
  },
};

const entity = (kind, name, relations, annotations) => ({
  ...component(name, annotations),
  kind,
  relations: Object.entries(relations).flatMap(([type, refs]) =>
    refs.map(targetRef => ({ type, targetRef })),
  ),
});

const ENTITIES = [
  entity('Component', 'cart', { ownedBy: ['group:default/shop'] }),
  entity('Component', 'search', { ownedBy: ['group:default/find'] }),
  entity('Component', 'wishlist', {}),
  entity('System', 'store', { hasPart: ['component:default/cart', 'component:default/search'] }),
  entity('System', 'next', { hasPart: ['component:default/cart', 'component:default/wishlist'] }),
  entity('System', 'greedy', {}, { 'plumbline/objects': '*/*/*' }),
  entity('API', 'pair', {}, { 'plumbline/objects': 'Deployment/shop/cart, Deployment/shop/loans' }),
  entity('Group', 'shop', {
    ownerOf: ['component:default/cart'],
    parentOf: ['group:default/find'],
  }),
  entity('Group', 'find', { ownerOf: ['component:default/search'] }),
  entity('User', 'ada', { memberOf: ['group:default/shop'] }),
];

/**
 * Starts the plugin beside Gitea and an API server. Its fleet has the namespaces shop and bank, three pull requests, a
 * label set by hand on cart, search and vault, and two commits that Flux has not applied. Only prod has a connection.
 */
export async function startEstate({ features = [], without = [], database } = {}) {
  const [cluster, gitea] = await Promise.all([startControlPlane(), startGitea()]);
  const repository = new TestRepository(FILES);
  await cluster.reconcile({ repository, entry: 'clusters/prod' });
  repository.commit({ 'README.md': 'Our fleet\n' });
  repository.commit({ 'README.md': 'Our whole fleet\n' });
  await cluster.kubectl('label', '--namespace=shop', 'deploy/cart', 'deploy/search', 'by=hand');
  await cluster.kubectl('annotate', '--namespace=bank', 'deploy/vault', 'by=hand');

  const pulls = Object.entries(BRANCHES).map(([title, files], index) => {
    repository.commitOn(`topic-${index}`, files);
    return { head: `topic-${index}`, title };
  });
  const remote = await gitea.createRepository('fleet');
  await remote.push(repository);
  for (const pull of pulls) {
    await remote.openPullRequest(pull);
  }

  const connection = { kubeconfig: cluster.viewerKubeconfig, readSecrets: true };
  const clusters = {
    prod: { repository: remote.url, path: 'clusters/prod', connection },
    staging: { repository: remote.url, path: 'clusters/staging' },
  };
  const plugin = await startPlugin({
    database,
    features,
    entities: ENTITIES.filter(({ metadata }) => !without.includes(metadata.name)),
    config: { integrations: { gitea: [gitea.integration] }, plumbline: { clusters } },
  });
  await plugin.settled();
  return {
    ...plugin,
    async merge(files) {
      repository.commit(files);
      await remote.push(repository, 'main');
      await plugin.scan();
    },
    async reconcile() {
      await cluster.reconcile({ repository, entry: 'clusters/prod' });
      await plugin.scan();
    },
    /** Opens a pull request, and gives its id once it has been rendered. */
    async propose(title, files) {
      repository.commitOn(title, files);
      await remote.push(repository, title);
      await remote.openPullRequest({ head: title, title });
      await plugin.scan();
      return (await plugin.client.listPullRequests()).items.find(it => it.title === title).id;
    },
    async stop() {
      await plugin.stop();
      await Promise.all([cluster.stop(), gitea.stop(), repository.remove()]);
    },
  };
}
