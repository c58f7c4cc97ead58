import { stringifyJson } from '@plumbline/model';
import { onEachDatabase } from '../__testUtils__/onEachDatabase';
import { appendAcceptance, appendRevocation, readAcceptances, readHistory } from './baselineEvents';
import { readChangeDocuments, readChanges } from './changes';
import { clusterReadings } from './documents';
import { readObservation, readObservationVersions, writeObservation } from './findings';
import { addNotified, deleteNotified, readNotified } from './notifiedNews';
import { packObjects, readObjectDocuments, readObjects } from './objects';
import {
  deletePullRequests,
  readDiffReadings,
  readWholeDiff,
  writeDiff,
  writeListings,
} from './pullRequests';
import { deleteAllBut } from './removedClusters';
import { readOwners, readRender, readUnreadFiles, writeRender } from './renders';

/** What a repository or a cluster may hold, and a database might refuse, round or take for SQL. */
const TEXT = 'nul\0 half\ud800 \u{1f600} ? $1 \\ \' " \t\n';
const ODD = { text: TEXT, big: 9007199254740993n };
/** With a few columns each, past the 65,535 parameters of PostgreSQL and the 32,766 of SQLite. */
const MANY = 14_000;
const REPOSITORY = 'https://git.example.com/acme/fleet';

const ref = name => ({ cluster: 'prod', group: 'a.io', kind: 'A', namespace: 'shop', name });
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

onEachDatabase('results', ({ isPostgres, ...store }) => {
  let db;
  beforeEach(() => void (db = store.db()));

  const storeRender = (...updates) => {
    const render = {
      repository: REPOSITORY,
      branch: 'main',
      revision: 'a',
      entry: 'e',
      inputs: 'b',
    };
    return db.transaction(tx =>
      writeRender(tx, { cluster: 'prod', ...render, unreadFiles: [TEXT] }, updates),
    );
  };
  const list = (tx, ...ids) =>
    writeListings(
      tx,
      REPOSITORY,
      ids.map(id => ({ id, listing: { title: TEXT, inputs: 'now' } })),
    );
  const diff = { inputs: 'now', problems: [{ message: TEXT }, { message: TEXT, side: 'both' }] };
  const readings = { own: [[{ digest: TEXT }]], common: [[{ digest: 'common' }]] };
  const storeDiff = (tx, id, count) => {
    const changes = times(count, at => ({
      cluster: 'prod',
      facts: '{}',
      document: stringifyJson({ at, ...ODD }),
    }));
    return writeDiff(tx, id, diff, { changes, readings });
  };

  it('gives back a render as it was, with many objects in their order', async () => {
    const owner = { ref: ref(TEXT + 'x'.repeat(5000)), files: [TEXT] };
    const document = stringifyJson({ manifest: ODD });
    const { packed } = packObjects(times(MANY, at => ({ facts: `{"at":${at}}`, document })));
    await storeRender({ owner, objects: packed });

    const objects = (await readObjects(db, [owner.ref])).get(owner.ref);
    expect(objects.map(({ at }) => at)).toEqual(times(MANY, at => at));
    expect([...(await readObjectDocuments(db, [objects[7].id])).values()]).toEqual([
      { manifest: ODD },
    ]);
    expect(await readOwners(db, 'prod')).toEqual([owner]);
    expect((await readUnreadFiles(db, ['prod'])).get('prod')).toEqual([TEXT]);

    const { version } = await readRender(db, 'prod');
    await storeRender();
    expect([await readOwners(db, 'prod'), await db('objects')]).toEqual([[], []]);
    expect((await readRender(db, 'prod')).version).not.toBe(version);
  });

  it('gives back a diff as it was, and keeps nothing of a closed pull request', async () => {
    await db.transaction(async tx => {
      await list(tx, 'one');
      await storeDiff(tx, 'one', 1200);
    });
    const changes = times(1200, at => ({ at, ...ODD }));

    expect(await readWholeDiff(db, 'one')).toEqual({ ...diff, changes });
    expect((await readDiffReadings(db, REPOSITORY)).get('one')).toEqual(readings);
    const stored = await readChanges(db, 'cluster', ['prod']);
    expect(stored.map(await readChangeDocuments(db, stored))).toEqual(changes);

    await db.transaction(tx => list(tx));
    for (const table of ['pull_requests', 'changes', 'common_parts']) {
      expect(await db(table)).toEqual([]);
    }
  });

  it('keeps a diff whole when one of its clusters leaves the configuration', async () => {
    await db.transaction(async tx => {
      await list(tx, 'one');
      await storeDiff(tx, 'one', 2);
    });
    await deleteAllBut(db, { clusters: ['staging'], repositories: [REPOSITORY] });

    expect((await readWholeDiff(db, 'one')).changes).toHaveLength(2);
  });

  it('stores once what many diffs owe to their target', async () => {
    await db.transaction(async tx => {
      await list(tx, 'one', 'two');
      await storeDiff(tx, 'one', 1);
      await storeDiff(tx, 'two', 1);
    });

    expect(await db('common_parts')).toHaveLength(1);
    expect(JSON.stringify(await db('pull_requests').select('diff', 'readings'))).not.toMatch(
      /both|common/,
    );
    await db.transaction(tx => list(tx, 'two'));
    expect((await readWholeDiff(db, 'two')).problems).toEqual(diff.problems);
  });

  it('gives back findings as they were, in one order whichever was written last', async () => {
    const found = times(MANY, at => ({
      finding: { id: String(at).padStart(5, '0'), live: ODD },
      firstSeenAt: '2030-01-01T00:00:00.000Z',
    }));
    const observe = all => db.transaction(tx => writeObservation(tx, 'prod', ODD, all));
    const version = async () => (await readObservationVersions(db)).get('prod');
    await observe(found);
    const first = await version();
    const lastSeenAt = '2030-01-02T00:00:00.000Z';
    await observe([{ ...found[0], lastSeenAt }, found[1]]);

    expect(await readObservation(db, 'prod')).toEqual({
      observation: ODD,
      findings: [
        { ...found[0].finding, firstSeenAt: found[0].firstSeenAt, lastSeenAt },
        { ...found[1].finding, firstSeenAt: found[1].firstSeenAt },
      ],
    });
    expect(await version()).not.toBe(first);
  });

  it('orders the baseline by time and then by arrival, lets the first event stand, and outlives its cluster', async () => {
    const acceptance = (id, acceptedAt, more) => ({
      ...{ id, findingId: 'finding', owner: ref('a'), object: ref(TEXT), live: ODD },
      ...{ acceptedBy: 'user:default/ada', acceptedAt, reason: "It's ? \u{1f600}", ...more },
    });
    const [early, late] = ['2030-01-09T23:59:59.999Z', '2030-01-10T00:00:00.000Z'];
    const [b, a, imported] = [acceptance('b', late), acceptance('A', late), acceptance('c', early)];
    const revocation = { revokedBy: 'user:default/bob', revokedAt: late, reason: 'First' };
    for (const item of [b, a, imported, acceptance('b', early, { reason: 'Second' })]) {
      await appendAcceptance(db, item);
    }
    await appendRevocation(db, a, revocation);
    await appendRevocation(db, a, { ...revocation, reason: 'Second' });
    await deleteAllBut(db, { clusters: [], repositories: [] });

    expect(await readHistory(db)).toEqual([imported, b, { ...a, revocation }]);
    expect(await readAcceptances(db, 'acceptance_id', ['a', 'B'])).toEqual([]);
  });

  it('writes a document only when it differs', async () => {
    const write = value => clusterReadings.write(db, 'prod', [value]);

    expect([await write('one'), await write(TEXT), await write(TEXT)]).toEqual([true, true, false]);
    expect(await clusterReadings.read(db, 'prod')).toEqual([TEXT]);
  });

  it('remembers news once, until it is forgotten', async () => {
    const ids = times(1200, String);
    await addNotified(db, ids);
    await addNotified(db, ['0', '0']);
    await deleteNotified(db, ids.slice(1));

    expect(await readNotified(db)).toEqual(new Set(['0']));
  });

  if (isPostgres) {
    it.each([
      ['closes', tx => list(tx)],
      ['loses its repository', tx => deletePullRequests(tx, [REPOSITORY])],
    ])('keeps no change of a pull request that %s while its diff is written', async (_, remove) => {
      await db.transaction(tx => list(tx, 'one'));
      let removed;
      await db.transaction(async tx => {
        await storeDiff(tx, 'one', 1);
        removed = db.transaction(remove);
        await store.blocked();
      });
      await removed;

      expect([await db('pull_requests'), await db('changes')]).toEqual([[], []]);
    });
  }
});
