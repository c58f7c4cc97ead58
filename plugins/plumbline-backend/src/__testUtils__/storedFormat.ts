import { join } from 'node:path';
import { readDigestKey } from '../database/digestKey';
import { clusterFacts, clusterReadings } from '../database/documents';
import { readObservation } from '../database/findings';
import { readHeartbeats } from '../database/heartbeats';
import { readNotified } from '../database/notifiedNews';
import { readDiffReadings, readPullRequests } from '../database/pullRequests';
import { readRegistrations } from '../database/registrations';
import { readOwners, readRender, readRenders } from '../database/renders';
import { readSources } from '../database/sources';

/** Has a folder for each format, with what the version that brought it in wrote. */
export const FORMATS = join(__dirname, '../__fixtures__');

const LISTS = [
  'listClusters',
  'listOwners',
  'listObjects',
  'listFiles',
  'listPullRequests',
  'listUnappliedChanges',
  'listFindings',
  'listAcceptances',
];

const asJson = value =>
  JSON.parse(JSON.stringify(value, (_, it) => (it instanceof Map ? Object.fromEntries(it) : it)));

/** By the name of each of the plugin's tables in a database, those of its columns. */
export async function columnsIn(db) {
  const tables = await (db.client.dialect === 'postgresql'
    ? db('pg_tables').where({ schemaname: 'public' }).pluck('tablename')
    : db('sqlite_master').where({ type: 'table' }).pluck('name'));
  const columns = {};
  for (const table of tables.filter(name => !/^(knex|sqlite|backstage)_/.test(name)).sort()) {
    columns[table] = Object.keys(await db(table).columnInfo()).sort();
  }
  return columns;
}

/** All that the API tells of a database. */
export async function readAnswers(client) {
  const answers = {};
  async function note(name, list, query) {
    const { items, complete } = await client[list]({ ...query, limit: 500 });
    answers[name] = { complete, items };
  }
  for (const list of LISTS) {
    await note(list, list);
  }
  for (const { id } of answers.listPullRequests.items) {
    await note(`listChanges ${id}`, 'listChanges', { pullRequest: id });
  }
  return answers;
}

/** What only scans read of a database. Where a migration reshapes a document, map it back here. */
export async function readInternals(db) {
  const clusters = {};
  for (const { cluster } of await readRenders(db)) {
    const observed = await db('observations').where({ cluster }).first();
    clusters[cluster] = {
      render: await readRender(db, cluster),
      owners: Object.fromEntries(
        (await readOwners(db, cluster)).map(it => [Object.values(it.ref).join('/'), it]),
      ),
      facts: await clusterFacts.read(db, cluster),
      readings: await clusterReadings.read(db, cluster),
      observation: observed && (await readObservation(db, cluster)).observation,
    };
  }
  const pullRequests = {};
  for (const repository of await db('pull_requests').distinct().pluck('repository')) {
    const readings = await readDiffReadings(db, repository);
    for (const pull of await readPullRequests(db, 'repository', [repository])) {
      pullRequests[pull.id] = { ...pull, readings: readings.get(pull.id) };
    }
  }
  return asJson({
    clusters,
    pullRequests,
    digestKey: Buffer.from(await readDigestKey(db)).toString('hex'),
    heartbeats: await readHeartbeats(db),
    notified: [...(await readNotified(db))].sort(),
    registrations: await readRegistrations(db),
    sources: await readSources(db),
  });
}
