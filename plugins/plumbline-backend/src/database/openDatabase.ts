import { DatabaseService, resolvePackagePath } from '@backstage/backend-plugin-api';
import { Knex } from 'knex';
import { startAlone } from './startAlone';

/** The plugin's database, with its schema up to date. */
export async function openDatabase(database: DatabaseService): Promise<Knex> {
  const db = await database.getClient();
  if (!database.migrations?.skip) {
    const directory = resolvePackagePath('@plumbline/backstage-plugin-backend', 'migrations');
    await startAlone(db, () => db.migrate.latest({ directory }));
  }
  return db;
}
