import { randomUUID } from 'node:crypto';
import { parseJson, Problem, stringifyJson } from '@plumbline/model';
import { Knex } from 'knex';
import { Reading } from '../fetch/Reading';
import { deleteChanges, readWholeChanges, writeChanges } from './changes';
import { deleteUnusedParts, readCommonParts, writeCommonPart } from './commonParts';
import { inBatches } from './queries';
import {
  CommentState,
  Diff,
  Listing,
  SerializedChange,
  StoredPullRequest,
} from './StoredPullRequest';

type Row = {
  id: string;
  repository: string;
  version: string;
  listing: string;
  diff: string | null;
  readings: string | null;
  common_part_id: string | null;
  comment: string | null;
};

/** What a diff fetched, each with a list for each batch of clusters: for its own sake, and for its target's. */
type DiffReadings = { own: Reading[][]; common: Reading[][] };

const pullRequests = (db: Knex) => db<Row>('pull_requests');
const revised = (columns: Partial<Row>) => ({ ...columns, version: randomUUID() });
const isCommon = ({ side }: Problem) => side === 'both';
const ownPartOf = (diff: Diff) =>
  stringifyJson({ ...diff, problems: diff.problems.filter(problem => !isCommon(problem)) });

/** The version of every open pull request. */
export function readPullRequestVersions(db: Knex): Promise<string[]> {
  return pullRequests(db).orderBy('version').pluck('version');
}

/** The open pull requests that have one of these values in a column. */
export async function readPullRequests(
  db: Knex,
  column: 'repository' | 'version' | 'id',
  values: string[],
): Promise<StoredPullRequest[]> {
  const rows = await pullRequests(db)
    .whereIn(column, values)
    .select('id', 'repository', 'version', 'listing', 'diff', 'common_part_id', 'comment');
  const parts = await readCommonParts(db, 'problems', rows);
  return rows.map(({ listing, diff, comment, common_part_id: part, ...row }) => {
    const own = diff ? parseJson<Diff>(diff) : undefined;
    const common = parts.get(part);
    return {
      ...row,
      listing: JSON.parse(listing),
      // Where two scans overlap, one may sweep away a part that the other is just taking up.
      diff: own && common && { ...own, problems: [...own.problems, ...common] },
      comment: comment ? JSON.parse(comment) : undefined,
    };
  });
}

/** A pull request's diff with all its changes, the gravest first. Read it in one transaction. */
export async function readWholeDiff(tx: Knex, id: string) {
  const [pull] = await readPullRequests(tx, 'id', [id]);
  return pull?.diff && { ...pull.diff, changes: await readWholeChanges(tx, id) };
}

/** By id, what the diffs of a repository fetched. Equal common parts are the same list. */
export async function readDiffReadings(db: Knex, repository: string) {
  const rows = await pullRequests(db)
    .where({ repository })
    .select('id', 'readings', 'common_part_id');
  const parts = await readCommonParts(db, 'readings', rows);
  return new Map(
    rows.flatMap(({ id, readings, common_part_id: part }): [string, DiffReadings][] => {
      const common = parts.get(part);
      return common ? [[id, { own: JSON.parse(readings!), common }]] : [];
    }),
  );
}

/** The rows go first, which waits for any diff that is being written. */
async function deleteWhole(tx: Knex, ids: string[]): Promise<void> {
  await inBatches(ids, batch => pullRequests(tx).whereIn('id', batch).delete());
  await deleteChanges(tx, ids);
}

/** Deletes every pull request of these repositories. */
export async function deletePullRequests(tx: Knex, repositories: string[]): Promise<void> {
  await inBatches(repositories, async batch => {
    const doomed = await pullRequests(tx).whereIn('repository', batch).pluck('id');
    await deleteWhole(tx, doomed);
    await deleteUnusedParts(tx, batch);
  });
}

/** Marks a diff as one to make again, though neither its head nor its target has moved. */
export async function expireDiff(tx: Knex, id: string, diff: Diff): Promise<void> {
  await pullRequests(tx)
    .where({ id })
    .update(revised({ diff: ownPartOf({ ...diff, inputs: '' }) }));
}

/** Records an attempt to comment. */
export async function writeCommentState(db: Knex, id: string, state: CommentState): Promise<void> {
  await pullRequests(db)
    .where({ id })
    .update(revised({ comment: stringifyJson(state) }));
}

/** Forgets every attempt to comment. */
export async function clearCommentStates(db: Knex): Promise<void> {
  for (const id of await pullRequests(db).whereNotNull('comment').pluck('id')) {
    await pullRequests(db)
      .where({ id })
      .update(revised({ comment: null }));
  }
}

/** Makes these the open pull requests of a repository. One that is not to be rendered loses its diff. */
export async function writeListings(
  tx: Knex,
  repository: string,
  open: { id: string; listing: Listing }[],
): Promise<void> {
  const rows = await pullRequests(tx)
    .where({ repository })
    .select('id', 'listing', 'common_part_id');
  const stored = new Map(rows.map(row => [row.id, row]));
  const closed = new Set(stored.keys()).difference(new Set(open.map(({ id }) => id)));
  const barred = open.filter(
    ({ id, listing }) => !listing.inputs && stored.get(id)?.common_part_id,
  );
  const dropped = [...closed, ...barred.map(({ id }) => id)];
  await deleteWhole(tx, dropped);
  dropped.forEach(id => stored.delete(id));
  await inBatches(
    open
      .map(({ id, listing }) => ({ id, repository, listing: stringifyJson(listing) }))
      .filter(row => stored.get(row.id)?.listing !== row.listing),
    batch =>
      pullRequests(tx).insert(batch.map(revised)).onConflict('id').merge(['listing', 'version']),
  );
  if (dropped.length > 0) {
    await deleteUnusedParts(tx, [repository]);
  }
}

/** Replaces the diff of a pull request, unless it has closed or moved on since. */
export async function writeDiff(
  tx: Knex,
  id: string,
  diff: Diff,
  { changes, readings }: { changes: SerializedChange[]; readings: DiffReadings },
): Promise<void> {
  const row = await pullRequests(tx).where({ id }).forUpdate().first('repository', 'listing');
  if (!row || parseJson<Listing>(row.listing).inputs !== diff.inputs) {
    return;
  }
  const part = await writeCommonPart(tx, row.repository, {
    problems: diff.problems.filter(isCommon),
    readings: readings.common,
  });
  await pullRequests(tx)
    .where({ id })
    .update(
      revised({
        diff: ownPartOf(diff),
        readings: JSON.stringify(readings.own),
        common_part_id: part,
      }),
    );
  await writeChanges(tx, id, changes);
}
