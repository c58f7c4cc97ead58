import knex from 'knex';
import { onEachDatabase } from '../__testUtils__/onEachDatabase';
import { scanState } from '../views/scanState';
import { readDigestKey } from './digestKey';
import { beat, beatAfter, readHeartbeats } from './heartbeats';
import { openDatabase } from './openDatabase';
import { readAtOnce, writeAtOnce } from './queries';
import { holdRegistrations, readRegistrations, register, retire } from './registrations';
import { deleteAllBut, deleteResults, forgetListingsBut } from './removedClusters';
import { writeRender } from './renders';
import { commitScan, failScan, nextGeneration, readScans, unlessOvertaken } from './scans';
import { writeSources } from './sources';

const key = { cluster: 'prod', kind: 'git' };
const MINUTE = 60_000;
const TEAM = {
  name: 'team.app',
  repository: 'https://git.example.com/app',
  path: '.',
  registeredBy: 'app',
};

onEachDatabase('scans', ({ isPostgres, ...store }) => {
  let db;
  const state = async (now = new Date()) => scanState((await readScans(db))[0], MINUTE, now);

  beforeEach(() => void (db = store.db()));

  it('still wants a scan that was asked for while another ran', async () => {
    const running = await nextGeneration(db, key);
    await nextGeneration(db, key);
    await commitScan(db, running);
    expect(await state()).toMatchObject({ status: 'ok', scanning: true });

    await commitScan(db, await nextGeneration(db, key));
    expect(await state()).toMatchObject({ scanning: false });
  });

  it('lets no slow old scan overwrite a newer one', async () => {
    const [old, write] = [await nextGeneration(db, key), jest.fn()];
    await commitScan(db, await nextGeneration(db, key));
    await commitScan(db, old, write);
    await failScan(db, old, 'Too late');

    expect(write).not.toHaveBeenCalled();
    expect(await state()).toMatchObject({ status: 'ok', scanning: false });
  });

  it('lets no old scan overwrite what a newer one, which is still running, has written', async () => {
    const [old, newer] = [await nextGeneration(db, key), await nextGeneration(db, key)];
    const written = [];
    for (const ticket of [old, newer, old, newer]) {
      await unlessOvertaken(db, ticket, async () => written.push(ticket));
    }

    expect(written).toEqual([old, newer, newer]);
    expect(await state()).toMatchObject({ status: 'never', scanning: true });
  });

  it('keeps nothing of a commit that fails halfway', async () => {
    const write = async tx => {
      await readDigestKey(tx);
      throw new Error('Disk full');
    };

    await expect(commitScan(db, await nextGeneration(db, key), write)).rejects.toThrow('Disk full');
    expect(await db('keys')).toEqual([]);
    expect(await state()).toMatchObject({ status: 'never', scanning: true });
  });

  it('remembers when failing began, and goes stale after three intervals', async () => {
    await commitScan(db, await nextGeneration(db, key));
    await failScan(db, await nextGeneration(db, key), 'First');
    const { failingSince, lastSuccessAt } = await state();
    await failScan(db, await nextGeneration(db, key), 'Second');
    const after = minutes => state(new Date(Date.parse(lastSuccessAt) + minutes * MINUTE));

    expect(await after(3)).toMatchObject({
      status: 'failed',
      cause: 'Second',
      failingSince,
      stale: false,
    });
    expect(await after(3.1)).toMatchObject({ stale: true });
  });

  it('forgets what it knew of a shared repository when a reader goes, and all when the last does', async () => {
    const repository = 'https://git.example.com/acme/pay';
    const listed = () => db('pull_requests').pluck('id');
    const list = () =>
      db('pull_requests').insert({ id: 'one', repository, version: '1', listing: '{}' });
    for (const cluster of ['prod', 'staging', 'team.app']) {
      const source = { cluster, repository, address: repository, branches: ['main'] };
      await db.transaction(tx => writeSources(tx, { cluster, own: cluster }, [source]));
      await commitScan(
        db,
        await nextGeneration(db, { cluster, kind: 'pullRequests', source: repository }),
      );
    }
    await list();
    expect(await state()).toMatchObject({ status: 'ok', scanning: false });

    await db.transaction(tx => deleteResults(tx, 'team.app', 'team.app'));
    expect(await listed()).toEqual([]);
    expect(await state()).toMatchObject({ status: 'never', scanning: true });

    await list();
    expect(await deleteAllBut(db, { clusters: ['prod'], repositories: [] })).toEqual([]);
    expect(await listed()).toEqual(['one']);
    expect(await deleteAllBut(db, { clusters: [], repositories: [] })).toEqual([repository]);
    expect(await listed()).toEqual([]);
  });

  it('no longer knows the pull requests of a cluster that a replica has listed them without', async () => {
    const roots = { prod: 'fleet', added: 'fleet', edge: 'edge', guest: 'edge' };
    for (const [cluster, repository] of Object.entries(roots)) {
      const render = { cluster, repository, branch: 'main', revision: 'a', inputs: 'b' };
      await writeRender(db, { ...render, entry: 'e', unreadFiles: [] }, []);
      for (const kind of ['git', 'pullRequests']) {
        await commitScan(db, await nextGeneration(db, { cluster, kind }));
      }
    }
    const guest = { cluster: 'guest', kind: 'pullRequests', source: 'fleet' };
    await commitScan(db, await nextGeneration(db, guest));
    await forgetListingsBut(db, 'fleet', ['prod']);

    const rows = await db('scans').whereNull('last_success_at').orderBy('cluster');
    expect(rows).toMatchObject([{ cluster: 'added', kind: 'pullRequests', source: '' }, guest]);
    expect(rows.map(row => scanState(row, MINUTE, new Date()).scanning)).toEqual([false, false]);
  });

  it('gives each of many requests a generation of its own, and all of them one key', async () => {
    const many = action => Promise.all(Array.from({ length: 20 }, action));
    const tickets = await many(() => nextGeneration(db, key));
    const keys = await many(() => readDigestKey(db));

    expect(new Set(tickets.map(it => it.generation)).size).toBe(20);
    expect(new Set(keys.map(String)).size).toBe(1);
  });

  it('keeps a cause that PostgreSQL could not, and the longest names that are allowed', async () => {
    const source = Array.from({ length: 512 }, (_, at) =>
      String.fromCharCode(0x4e00 + at * 7),
    ).join('');
    const cluster = `${'n'.repeat(63)}.${'e'.repeat(63)}`;
    await failScan(db, await nextGeneration(db, { cluster, kind: 'pullRequests', source }), 'A\0B');

    expect(await readScans(db)).toMatchObject([{ cluster, source, cause: 'AB' }]);
  });

  it('lets one of many replicas take over a silent task, and none a task that lives', async () => {
    const winners = async seen =>
      (await Promise.all([1, 2, 3].map(() => beatAfter(db, 'git', seen)))).filter(Boolean).length;
    const last = async () => (await readHeartbeats(db)).get('git');
    expect(await winners(undefined)).toBe(1);
    expect(await winners(await last())).toBe(1);

    const seen = await last();
    await beat(db, 'git');
    expect(await winners(seen)).toBe(0);
  });

  it('gives a name to the first that registers it, and then to its successor', async () => {
    const [first, second] = ['one', 'two'].map(it => ({ ...TEAM, registeredBy: it }));
    await register(db, first);
    await register(db, second);
    await nextGeneration(db, { cluster: TEAM.name, kind: 'git' });
    expect(await readRegistrations(db)).toEqual([first]);

    await retire(db, first, TEAM.repository, second);
    expect([await readRegistrations(db), await readScans(db)]).toEqual([[second], []]);
    expect(await db.transaction(tx => holdRegistrations(tx, [first]))).toBe(false);
  });

  it('has a schema that can be taken down', async () => {
    await db.migrate.rollback({ directory: `${__dirname}/../../migrations` });
    const tables = await (isPostgres
      ? db('pg_tables').where({ schemaname: 'public' }).pluck('tablename')
      : db('sqlite_master').where({ type: 'table' }).pluck('name'));

    expect(tables.filter(name => !/^(knex|sqlite)_/.test(name))).toEqual([]);
  });

  // SQLite runs one transaction at a time.
  if (isPostgres) {
    it('can be migrated by replicas that start together', async () => {
      const settings = await store.postgres().createDatabase();
      const clients = [1, 2, 3, 4].map(() => knex(settings));
      try {
        await Promise.all(clients.map(client => openDatabase({ getClient: async () => client })));
        expect(await clients[0]('knex_migrations_lock')).toHaveLength(1);
      } finally {
        await Promise.all(clients.map(client => client.destroy()));
      }
    });

    it('shows a reader one moment, whatever is committed meanwhile', async () => {
      const ticket = await nextGeneration(db, key);
      const [before, after] = await readAtOnce(db, async tx => [
        await readScans(tx),
        await commitScan(db, ticket).then(() => readScans(tx)),
      ]);

      expect(after).toEqual(before);
      expect(await readScans(db)).not.toEqual(before);
    });

    it('refuses an old scan that was waiting for a newer one to commit', async () => {
      const [old, write] = [await nextGeneration(db, key), jest.fn()];
      let late;
      await commitScan(db, await nextGeneration(db, key), async () => {
        late = commitScan(db, old, write);
        await store.blocked();
      });
      await late;

      expect(write).not.toHaveBeenCalled();
    });

    it('commits both of two scans that deadlock', async () => {
      const keys = [key, { ...key, kind: 'drift' }];
      const tickets = await Promise.all(keys.map(it => nextGeneration(db, it)));
      const locked = keys.map(() => Promise.withResolvers());
      let attempts = 0;
      const commit = (ticket, at) =>
        commitScan(db, ticket, async tx => {
          attempts++;
          locked[at].resolve();
          await locked[1 - at].promise;
          await nextGeneration(tx, keys[1 - at]);
        });
      await Promise.all(tickets.map(commit));

      const done = { requested_generation: 2, finished_generation: 1 };
      expect(await readScans(db)).toMatchObject([done, done]);
      expect(attempts).toBeGreaterThan(2);
    });

    it('bounds how long a writer that has gone silent keeps its locks, and no other user of the connection', async () => {
      const limit = async from =>
        (await from.raw("select current_setting('idle_in_transaction_session_timeout') as it"))
          .rows[0].it;

      expect([await writeAtOnce(db, limit), await limit(db)]).toEqual(['1min', '0']);
    });

    it('retires a registration only after the scan that holds it, with what that wrote', async () => {
      await register(db, TEAM);
      let retired;
      await db.transaction(async tx => {
        await holdRegistrations(tx, [TEAM]);
        retired = retire(db, TEAM, TEAM.repository);
        await store.blocked();
        await nextGeneration(tx, { cluster: TEAM.name, kind: 'git' });
      });
      await retired;

      expect(await readScans(db)).toEqual([]);
    });
  }
});
