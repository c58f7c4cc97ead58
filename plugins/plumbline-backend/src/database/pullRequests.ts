import { Change, parseJson, stringifyJson } from '@plumbline/model';
import { Knex } from 'knex';
import { Reading } from '../fetch/Reading';
import { inBatches } from './queries';
import {
  CommentState,
  Diff,
  Listing,
  SerializedChange,
  StoredChange,
  StoredPullRequest,
} from './StoredPullRequest';

const pullRequests = (db: Knex) =>
  db<{
    id: string;
    repository: string;
    listing: string;
    diff: string | null;
    readings: string | null;
    comment: string | null;
  }>('pull_requests');
const changes = (db: Knex) =>
  db<SerializedChange & { pull_request_id: string; position: number }>('changes');

/** The open pull requests of these repositories. */
export async function readPullRequests(
  db: Knex,
  repositories: string[],
): Promise<StoredPullRequest[]> {
  const rows = await pullRequests(db)
    .whereIn('repository', repositories)
    .select('id', 'repository', 'listing', 'diff', 'comment');
  return rows.map(({ listing, diff, comment, ...row }) => ({
    ...row,
    listing: JSON.parse(listing),
    diff: diff ? JSON.parse(diff) : undefined,
    comment: comment ? JSON.parse(comment) : undefined,
  }));
}

/** The facts of every pending change to these clusters, the gravest of each pull request first. */
export async function readChanges(db: Knex, clusters: string[]): Promise<StoredChange[]> {
  const rows = await changes(db)
    .whereIn('cluster', clusters)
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

/** A pull request's diff with all its changes, the gravest first. Read it in one transaction. */
export async function readWholeDiff(tx: Knex, id: string) {
  const row = await pullRequests(tx).where({ id }).first('diff');
  const documents = await changes(tx)
    .where({ pull_request_id: id })
    .orderBy('position')
    .pluck('document');
  return row?.diff
    ? { ...parseJson<Diff>(row.diff), changes: documents.map(text => parseJson<Change>(text)) }
    : undefined;
}

/** What the diff of a pull request fetched: a list for each batch of clusters. */
export async function readDiffReadings(db: Knex, id: string): Promise<Reading[][]> {
  const row = await pullRequests(db).where({ id }).first('readings');
  return JSON.parse(row?.readings ?? '[]');
}

/** Deletes every pull request of these repositories. */
export async function deletePullRequests(tx: Knex, repositories: string[]): Promise<void> {
  await inBatches(repositories, async batch => {
    const doomed = () => pullRequests(tx).whereIn('repository', batch);
    await changes(tx).whereIn('pull_request_id', doomed().select('id')).delete();
    await doomed().delete();
  });
}

/** Marks a diff as one to make again, though neither its head nor its target has moved. */
export async function expireDiff(tx: Knex, id: string, diff: Diff): Promise<void> {
  await pullRequests(tx)
    .where({ id })
    .update({ diff: stringifyJson({ ...diff, inputs: '' }) });
}

/** Records an attempt to comment. */
export async function writeCommentState(db: Knex, id: string, state: CommentState): Promise<void> {
  await pullRequests(db)
    .where({ id })
    .update({ comment: stringifyJson(state) });
}

/** Forgets every attempt to comment. */
export async function clearCommentStates(db: Knex): Promise<void> {
  await pullRequests(db).whereNotNull('comment').update({ comment: null });
}

/** Makes these the open pull requests of a repository. One that is not to be rendered loses its diff. */
export async function writeListings(
  tx: Knex,
  repository: string,
  open: { id: string; listing: Listing }[],
): Promise<void> {
  const stored = new Map((await pullRequests(tx).where({ repository })).map(row => [row.id, row]));
  const closed = new Set(stored.keys()).difference(new Set(open.map(({ id }) => id)));
  const barred = open.filter(({ id, listing }) => !listing.inputs && stored.get(id)?.diff);
  const dropped = [...closed, ...barred.map(({ id }) => id)];
  await inBatches(dropped, ids => changes(tx).whereIn('pull_request_id', ids).delete());
  await inBatches(dropped, ids => pullRequests(tx).whereIn('id', ids).delete());
  dropped.forEach(id => stored.delete(id));
  await inBatches(
    open
      .map(({ id, listing }) => ({ id, repository, listing: stringifyJson(listing) }))
      .filter(row => stored.get(row.id)?.listing !== row.listing),
    batch => pullRequests(tx).insert(batch).onConflict('id').merge(['listing']),
  );
}

/** Replaces the diff of a pull request, unless it has closed or moved on since. */
export async function writeDiff(
  tx: Knex,
  id: string,
  diff: Diff,
  { changes: serialized, readings }: { changes: SerializedChange[]; readings: Reading[][] },
): Promise<void> {
  const row = await pullRequests(tx).where({ id }).forUpdate().first();
  if (!row || parseJson<Listing>(row.listing).inputs !== diff.inputs) {
    return;
  }
  await pullRequests(tx)
    .where({ id })
    .update({ diff: stringifyJson(diff), readings: JSON.stringify(readings) });
  await changes(tx).where({ pull_request_id: id }).delete();
  await inBatches(
    serialized.map((change, position) => ({ ...change, pull_request_id: id, position })),
    batch => changes(tx).insert(batch),
  );
}
