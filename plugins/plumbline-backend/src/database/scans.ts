import { Knex } from 'knex';
import { writeAtOnce } from './queries';

/** The three answers about a cluster, each with a state and an age of its own. */
export type ScanKind = 'git' | 'pullRequests' | 'drift';

/** Names one row of `scans`. A round of comments is asked for like a scan, though it answers nothing. */
export type ScanKey = {
  cluster: string;
  kind: ScanKind | 'comments';
  /** The repository whose pull requests these are, unless that is the cluster's own. */
  source?: string;
};

/** A scan is wanted or running while the requested generation is ahead of the finished one. */
export type ScanRow = ScanKey & {
  requested_generation: number;
  /** The latest that has written anything. A scan of pull requests writes many times before it finishes. */
  written_generation: number;
  finished_generation: number;
  last_success_at: string | null;
  failing_since: string | null;
  cause: string | null;
  /** SQLite gives a number. */
  unavailable: boolean | number | null;
};

/** One run of a scan. It answers every request that was made before it began. */
export type Ticket = ScanKey & { generation: number };

const scans = (db: Knex) => db<ScanRow>('scans');
const columnsOf = ({ cluster, kind, source = '' }: ScanKey) => ({ cluster, kind, source });

/** Whether two keys name one scan. */
export function isSameScan(a: ScanKey, b: ScanKey): boolean {
  return a.cluster === b.cluster && a.kind === b.kind && (a.source ?? '') === (b.source ?? '');
}

/** Whether a scan is asked for or running. */
export const isWanted = (row: ScanRow) => row.requested_generation > row.finished_generation;

/** The state of every scan. */
export async function readScans(db: Knex): Promise<ScanRow[]> {
  return scans(db).select();
}

/** Takes the next generation: to ask for a scan, or to begin one. */
export async function nextGeneration(db: Knex, key: ScanKey): Promise<Ticket> {
  const [row] = await scans(db)
    .insert({ ...columnsOf(key), requested_generation: 1 })
    .onConflict(['cluster', 'kind', 'source'])
    .merge({ requested_generation: db.raw('?? + 1', ['scans.requested_generation']) })
    .returning('requested_generation');
  return { ...columnsOf(key), generation: row.requested_generation };
}

/** The same for many scans, in one commit. */
export function nextGenerations(db: Knex, keys: ScanKey[]): Promise<Ticket[]> {
  return writeAtOnce(db, async tx => {
    const tickets = [];
    for (const key of keys) {
      tickets.push(await nextGeneration(tx, key));
    }
    return tickets;
  });
}

/** Asks for a scan whose earlier runs say nothing of what it must now cover. */
export async function forgetSuccess(tx: Knex, key: ScanKey): Promise<void> {
  await nextGeneration(tx, key);
  await scans(tx).where(columnsOf(key)).update({ last_success_at: null });
}

/** Whether a scan has been asked for since this one began. */
export async function isAskedAgain(db: Knex, ticket: Ticket) {
  const [row] = await scans(db).where(columnsOf(ticket));
  return row !== undefined && row.requested_generation > ticket.generation;
}

/** Runs `write` in one transaction, unless its scan has finished, or one that began later has written. */
export async function unlessOvertaken(
  db: Knex,
  ticket: Ticket,
  write: (tx: Knex, before: ScanRow) => Promise<unknown>,
): Promise<void> {
  const { generation } = ticket;
  await writeAtOnce(db, async tx => {
    const [row] = await scans(tx).where(columnsOf(ticket)).forUpdate();
    // A replica with a newer configuration may have removed the cluster.
    if (!row || row.finished_generation >= generation || row.written_generation > generation) {
      return;
    }
    if (row.written_generation < generation) {
      await scans(tx).where(columnsOf(ticket)).update({ written_generation: generation });
    }
    await write(tx, row);
  });
}

/** Ends a scan well, together with what it writes. */
export function commitScan(
  db: Knex,
  ticket: Ticket,
  write?: (tx: Knex, times: { now: string; previous?: string }) => Promise<void>,
): Promise<void> {
  return unlessOvertaken(db, ticket, async (tx, before) => {
    const now = new Date().toISOString();
    await write?.(tx, { now, previous: before.last_success_at ?? undefined });
    await scans(tx).where(columnsOf(ticket)).update({
      finished_generation: ticket.generation,
      last_success_at: now,
      failing_since: null,
      cause: null,
      unavailable: null,
    });
  });
}

/** Ends a scan badly. The last result stays. */
export function failScan(
  db: Knex,
  ticket: Ticket,
  cause: string,
  { unavailable = false } = {},
): Promise<void> {
  return unlessOvertaken(db, ticket, async (tx, before) => {
    await scans(tx)
      .where(columnsOf(ticket))
      .update({
        finished_generation: ticket.generation,
        failing_since: before.failing_since ?? new Date().toISOString(),
        // PostgreSQL's text cannot hold this character.
        cause: cause.replaceAll('\0', ''),
        unavailable,
      });
  });
}
