import { Knex } from 'knex';
import { isPostgres } from './queries';

/**
 * Runs a step of the start-up on one replica at a time. knex guards migrations with a table, but not the making of
 * that table, so replicas that start together on an empty database would fail.
 */
export async function startAlone(db: Knex, step: () => Promise<unknown>): Promise<void> {
  // The lock takes a connection, and the step needs another.
  if (!isPostgres(db) || db.client.pool?.max === 1) {
    await step();
    return;
  }
  await db.transaction(async lock => {
    await lock.raw("select pg_advisory_xact_lock(hashtext('plumbline.start'))");
    await step();
  });
}
