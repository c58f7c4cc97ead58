import { join } from 'node:path';
import { startPostgres, waitFor } from '@plumbline/sandbox';
import knex from 'knex';
import { openDatabase } from '../database/openDatabase';

const directory = join(__dirname, '../../migrations');
const SQLITE = { client: 'better-sqlite3', connection: ':memory:', useNullAsDefault: true };

/**
 * Runs a suite on SQLite and on PostgreSQL. Each test finds the schema new, and must leave one that can be taken down.
 * The suite is given `db()`, `isPostgres`, and there `postgres()` and `blocked()`, which waits until a statement waits for a lock.
 */
export function onEachDatabase(title, suite) {
  describe.each(['SQLite', 'PostgreSQL'])(`${title} on %s`, name => {
    const isPostgres = name === 'PostgreSQL';
    let postgres;
    let db;

    beforeAll(async () => {
      postgres = isPostgres ? await startPostgres() : undefined;
      db = knex(isPostgres ? await postgres.createDatabase() : SQLITE);
    });
    beforeEach(() => openDatabase({ getClient: async () => db }));
    afterEach(() => db.migrate.rollback({ directory }, true));
    afterAll(async () => {
      await db?.destroy();
      await postgres?.stop();
    });

    suite({
      isPostgres,
      db: () => db,
      postgres: () => postgres,
      blocked: () =>
        waitFor('a lock', async () => (await db('pg_locks').where({ granted: false })).length > 0),
    });
  });
}
