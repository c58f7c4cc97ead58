import { TestDatabases } from '@backstage/backend-test-utils';
import { scanState } from '../views/scanState';
import { readDigestKey } from './digestKey';
import { openDatabase } from './openDatabase';
import { deleteAllBut, deleteResults } from './removedClusters';
import { commitScan, failScan, nextGeneration, readScans } from './scans';
import { writeSources } from './sources';

const databases = TestDatabases.create({ ids: ['SQLITE_3', 'POSTGRES_18'], disableDocker: true });
const key = { cluster: 'prod', kind: 'git' };
const MINUTE = 60_000;

describe.each(databases.eachSupportedId())('scans on %s', id => {
  let db;
  const state = async (now = new Date()) => scanState((await readScans(db))[0], MINUTE, now);

  beforeEach(async () => {
    db = await openDatabase({ getClient: () => databases.init(id) });
  });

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
    const list = () => db('pull_requests').insert({ id: 'one', repository, listing: '{}' });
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

  it('has a schema that can be taken down', async () => {
    await db.migrate.rollback({ directory: `${__dirname}/../../migrations` });

    expect(await db.schema.hasTable('scans')).toBe(false);
  });
});
