import { randomUUID } from 'node:crypto';
import { Knex } from 'knex';

const heartbeats = (db: Knex) => db<{ task: string; beat: string }>('heartbeats');
const upsert = (db: Knex, task: string) =>
  heartbeats(db).insert({ task, beat: randomUUID() }).onConflict('task').merge();

/** By task, its last sign of life. A sign is no time, so no two clocks need agree. */
export async function readHeartbeats(db: Knex): Promise<Map<string, string>> {
  return new Map((await heartbeats(db).select()).map(row => [row.task, row.beat]));
}

/** Gives a sign of life. */
export async function beat(db: Knex, task: string): Promise<void> {
  await upsert(db, task);
}

/** Gives a sign of life only if the last is still `seen`, and says whether it did. Of many callers, one does. */
export async function beatAfter(db: Knex, task: string, seen = ''): Promise<boolean> {
  const rows = await upsert(db, task).where('heartbeats.beat', seen).returning('task');
  return rows.length > 0;
}

/** Forgets them all. A task that is running gives a new one. */
export async function clearHeartbeats(db: Knex): Promise<void> {
  await heartbeats(db).delete();
}
