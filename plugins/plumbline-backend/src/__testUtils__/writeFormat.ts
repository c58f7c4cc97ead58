import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitFor } from '@plumbline/sandbox';
import { stringify } from 'yaml';
import { beat } from '../database/heartbeats';
import { cartOverlay, deployment, teamBuild } from './fleet';
import { component, startPlugin } from './startPlugin';
import { startServers } from './startServers';
import { columnsIn, readAnswers, readInternals } from './storedFormat';

/** Gives the servers something of each kind that is stored, beside what they start with. */
async function stage({ api, prod, pay }) {
  async function propose({ local, remote }, title, files) {
    local.commitOn(title, files);
    await remote.push(local, title);
    await remote.openPullRequest({ head: title, title });
  }
  await propose(prod, 'shrink', {
    'base/cart/kustomization.yaml': 'resources: [deployment.yaml, secret.yaml]\n',
    'team/kustomization.yaml': teamBuild('dry'),
  });
  await propose(prod, 'break', { 'overlays/cart/kustomization.yaml': 'resources: [absent]\n' });
  await propose(pay, 'bump', { 'pay/pay.yaml': deployment('pay', 'pay:2') });
  await api.kubectl('--namespace=shop', 'set', 'image', 'deploy/search', 'app=search:hotfix');
  await api.kubectl('--namespace=shop', 'set', 'env', 'deploy/search', 'API_TOKEN=by-hand');
  await api.kubectl('--namespace=shop', 'delete', 'deploy/mailer');
  await prod.push({ 'overlays/cart/kustomization.yaml': cartOverlay('1.5.0') });
}

/** Leaves findings open, accepted for good and for a time, revoked, and imported. */
async function decide(client) {
  const { items } = await client.listFindings();
  const [hidden, ...plain] = items
    .map(({ id, digest, live }) => ({
      id,
      digest,
      isHidden: /\$hidden/.test(JSON.stringify(live)),
    }))
    .sort((a, b) => b.isHidden - a.isHidden)
    .map(({ id, digest }) => ({ id, digest }));
  const expiresAt = new Date(Date.now() + 30 * 24 * 3_600_000).toISOString();
  await client.accept({ findings: [hidden], reason: 'Until the vault is ready' });
  await client.accept({ findings: [plain[0]], reason: 'For a month: "l’été"', expiresAt });
  const { acceptanceIds } = await client.accept({ findings: [plain[1]], reason: 'A trial' });
  await client.revoke({ acceptanceIds, reason: 'The trial is over' });
  await client.importBaseline(stringify({ schemaVersion: 1, acceptances: [plain[2]] }));
}

/** A later version may word anew what it does not store, and asks for scans when it starts. */
function withoutPassing(answers, tables) {
  const stored = Object.values(tables).flat().flatMap(Object.values).join();
  const isPassing = (key, value) =>
    key === 'scanning' || (key === 'message' && !stored.includes(JSON.stringify(value)));
  return JSON.parse(JSON.stringify(answers, (key, it) => (isPassing(key, it) ? undefined : it)));
}

async function save(folder, { client, db }, config) {
  const tables = {};
  for (const table of Object.keys(await columnsIn(db))) {
    tables[table] = await db(table);
  }
  const migrations = await db('knex_migrations').orderBy('id').pluck('name');
  const answers = withoutPassing(await readAnswers(client), tables);
  const documents = {
    database: { writtenAt: new Date().toISOString(), config, migrations, tables },
    expected: { answers, internals: await readInternals(db) },
  };
  mkdirSync(folder);
  for (const [name, document] of Object.entries(documents)) {
    const text = stringify(document, { lineWidth: 0, aliasDuplicateObjects: false });
    writeFileSync(join(folder, `${name}.yaml`), `# Never change this file.\n${text}`);
  }
  writeFileSync(join(folder, 'baseline.yaml'), await client.exportBaseline());
}

/** Has this version scan real servers, and saves its database and its baseline in a folder, which must be new. */
export async function writeFormat(folder) {
  const servers = await startServers();
  let plugin;
  try {
    await stage(servers);
    const { host, baseUrl } = servers.gitea.integration;
    const { config, entities } = servers.replica({
      catalog: { allow: [{ host, paths: ['/'] }] },
      pullRequests: { comment: true },
    });
    const { clusters } = config.plumbline;
    clusters.prod.connection.readSecrets = false;
    clusters.lost = { ...clusters.edge, branch: 'absent' };
    const registrant = component('till', {
      'plumbline/repository': servers.pay.remote.url,
      'plumbline/entry': 'pay',
    });
    plugin = await startPlugin({ config, entities: [...entities, registrant] });
    const { client, db } = plugin;
    await waitFor('the registration', async () => (await db('registrations')).length > 0);
    await plugin.settled();
    await decide(client);
    await plugin.trigger('notify');
    await waitFor('the news', async () => (await db('notified_news')).length > 0);
    await plugin.scan();
    await waitFor(
      'the comments',
      async () => !(await db('pull_requests').whereNull('comment').first()),
    );
    await beat(db, 'drift:prod');

    const prod = { ...clusters.prod, connection: { kubeconfig: 'kubeconfig' } };
    await save(folder, plugin, {
      integrations: { gitea: [{ host, baseUrl }] },
      plumbline: { ...config.plumbline, clusters: { ...clusters, prod } },
    });
  } finally {
    await plugin?.stop();
    await servers.stop();
  }
}
