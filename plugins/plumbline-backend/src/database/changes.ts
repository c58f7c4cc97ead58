import { Change, parseJson } from '@plumbline/model';
import { Knex } from 'knex';
import { inBatches } from './queries';
import { SerializedChange, StoredChange } from './StoredPullRequest';

const changes = (db: Knex) =>
  db<SerializedChange & { pull_request_id: string; position: number }>('changes');

/** The facts of the changes that have one of these values in a column, the gravest of each pull request first. */
export async function readChanges(
  db: Knex,
  column: 'cluster' | 'pull_request_id',
  values: string[],
): Promise<StoredChange[]> {
  const rows = await changes(db)
    .whereIn(column, values)
    .orderBy('position')
    .select('pull_request_id', 'position', 'facts');
  return rows.map(row => ({
    ...JSON.parse(row.facts),
    pullRequest: row.pull_request_id,
    position: row.position,
  }));
}

/** Reads these changes whole, and gives the function that looks one up. */
export async function readChangeDocuments(db: Knex, wanted: StoredChange[]) {
  const documents = new Map<string, string>();
  await inBatches(wanted, async batch => {
    const rows = await changes(db).whereIn(
      ['pull_request_id', 'position'],
      batch.map(change => [change.pullRequest, change.position]),
    );
    rows.forEach(row => documents.set(`${row.pull_request_id}/${row.position}`, row.document));
  });
  return (change: StoredChange) =>
    parseJson<Change>(documents.get(`${change.pullRequest}/${change.position}`)!);
}

/** All the changes of one pull request, the gravest first. */
export async function readWholeChanges(db: Knex, id: string): Promise<Change[]> {
  const documents = await changes(db)
    .where({ pull_request_id: id })
    .orderBy('position')
    .pluck('document');
  return documents.map(text => parseJson<Change>(text));
}

/** Deletes the changes of these pull requests. */
export function deleteChanges(tx: Knex, ids: string[]): Promise<void> {
  return inBatches(ids, batch => changes(tx).whereIn('pull_request_id', batch).delete());
}

/** Replaces the changes of a pull request. */
export async function writeChanges(tx: Knex, id: string, all: SerializedChange[]): Promise<void> {
  await deleteChanges(tx, [id]);
  await inBatches(
    all.map((change, position) => ({ ...change, pull_request_id: id, position })),
    batch => changes(tx).insert(batch),
  );
}
