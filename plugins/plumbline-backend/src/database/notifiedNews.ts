import { Knex } from 'knex';
import { inBatches } from './queries';

const notifiedNews = (db: Knex) => db<{ id: string }>('notified_news');

/** The ids of the news that has been told. */
export async function readNotified(db: Knex): Promise<Set<string>> {
  return new Set(await notifiedNews(db).pluck('id'));
}

/** Records that news has been told. */
export function addNotified(db: Knex, ids: readonly string[]): Promise<void> {
  return inBatches(ids, batch =>
    notifiedNews(db)
      .insert(batch.map(id => ({ id })))
      .onConflict('id')
      .ignore(),
  );
}

/** Forgets news that no longer holds. */
export function deleteNotified(db: Knex, ids: readonly string[]): Promise<void> {
  return inBatches(ids, batch => notifiedNews(db).whereIn('id', batch).delete());
}
