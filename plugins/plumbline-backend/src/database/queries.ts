import { setImmediate } from 'node:timers/promises';
import { Knex } from 'knex';

/** SQLite takes at most 500 rows in one of knex's inserts. */
const BATCH_SIZE = 200;

const ATTEMPTS = 3;
/** PostgreSQL's codes for a deadlock and for a serialization failure. */
const LOST_A_RACE = ['40P01', '40001'];

/** Whether this is PostgreSQL, which other replicas may share. */
export const isPostgres = (db: Knex) => db.client.dialect === 'postgresql';

/** Runs a statement on one batch of the items after another. */
export async function inBatches<Item>(
  items: readonly Item[],
  statement: (batch: Item[]) => PromiseLike<unknown>,
  size = BATCH_SIZE,
): Promise<void> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) {
      // SQLite's driver is synchronous, and would hold the whole backend up until the last batch.
      await setImmediate();
    }
    await statement(items.slice(start, start + size));
  }
}

/** Runs queries that all see the database at one moment, and so never half a scan. */
export function readAtOnce<Result>(db: Knex, read: (tx: Knex) => Promise<Result>): Promise<Result> {
  // SQLite's transactions are serializable already, and knex warns when one is given a level.
  const isSqlite = db.client.dialect === 'sqlite3';
  return db.transaction(read, isSqlite ? {} : { isolationLevel: 'repeatable read' });
}

/** Runs statements that all take effect, or none. `write` runs again if it loses a deadlock. */
export async function writeAtOnce<Result>(
  db: Knex,
  write: (tx: Knex) => Promise<Result>,
): Promise<Result> {
  async function bounded(tx: Knex) {
    // Or the locks of a replica that froze or vanished would last until TCP gives up, which takes hours.
    await tx.raw("set local idle_in_transaction_session_timeout = '1min'");
    return write(tx);
  }
  for (let attempt = 1; ; attempt++) {
    try {
      return await db.transaction(isPostgres(db) ? bounded : write);
    } catch (error) {
      if (attempt === ATTEMPTS || !LOST_A_RACE.includes((error as { code: string }).code)) {
        throw error;
      }
    }
  }
}
