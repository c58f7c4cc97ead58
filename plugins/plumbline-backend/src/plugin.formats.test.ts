import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockServices } from '@backstage/backend-test-utils';
import { parse } from 'yaml';
import { component, of, startPlugin } from './__testUtils__/startPlugin';
import { columnsIn, FORMATS, readAnswers, readInternals } from './__testUtils__/storedFormat';
import { writeFormat } from './__testUtils__/writeFormat';

jest.setTimeout(300_000);

const directory = join(__dirname, '../migrations');
const { WRITE_FORMAT } = process.env;
const formats = readdirSync(FORMATS).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
const textOf = (format, name) => readFileSync(join(FORMATS, format, `${name}.yaml`), 'utf8');
const withoutImports = acceptances =>
  JSON.parse(JSON.stringify(acceptances, (key, it) => (key === 'imported' ? undefined : it)));

/** A database that has run a migration never runs it again, so an edit would reach only new ones. */
const MIGRATIONS = {
  '20261225000000_init.js': 'eb819891ca1bb4eabca9c7f8332a7b3c6e8337f4c406e6cca17957a74808fdce',
};

/** Each reads other stored facts: its annotation, the objects that it finds, and the pull requests that change them. */
const MATCHES = [
  ['plumbline/paths', 'team/search.yaml', ['ConfigMap', 'Deployment'], ['shrink', 'Update search']],
  ['plumbline/objects', 'ConfigMap/shop/search-settings', ['ConfigMap'], ['shrink']],
  [
    'backstage.io/kubernetes-label-selector',
    'kustomize.toolkit.fluxcd.io/name=pay',
    ['Deployment'],
    ['bump'],
  ],
].map(([key, value, kinds, titles], at) => ({
  key,
  kinds,
  titles,
  entity: component(`entity-${at}`, { [key]: value }),
}));

if (WRITE_FORMAT) {
  it('writes a new format', () => expect(writeFormat(join(FORMATS, WRITE_FORMAT))).resolves.toBe());
}

it('has a format for the present migrations, with rows in every table', () => {
  const { migrations, tables } = parse(textOf(formats.at(-1), 'database'));

  expect(migrations).toEqual(readdirSync(directory).sort());
  expect(Object.keys(tables).filter(name => tables[name].length === 0)).toEqual([]);
});

it('has each migration as it was released', () => {
  const digests = readdirSync(directory).map(name => [
    name,
    createHash('sha256')
      .update(readFileSync(join(directory, name)))
      .digest('hex'),
  ]);

  expect(Object.fromEntries(digests)).toEqual(MIGRATIONS);
});

for (const format of formats) {
  describe.each(['sqlite', 'postgres'])(`the files of ${format}, on %s`, database => {
    const { writtenAt, config, migrations, tables } = parse(textOf(format, 'database'));
    const expected = parse(textOf(format, 'expected'));
    let plugin;
    let columnsThen;
    let internals;

    async function restore(db) {
      for (const name of migrations) {
        await db.migrate.up({ directory, name });
      }
      columnsThen = await columnsIn(db);
      for (const [table, rows] of Object.entries(tables)) {
        // The rows are in order, and PostgreSQL must count them itself to go on from there.
        await db(table).insert(rows.map(({ sequence: _, ...row }) => row));
      }
      await db.migrate.latest({ directory });
      internals = await readInternals(db);
    }

    beforeAll(async () => {
      // Nothing is scanned: the servers at the stored addresses are gone.
      const features = [mockServices.scheduler.mock().factory];
      const entities = MATCHES.map(({ entity }) => entity);
      plugin = await startPlugin({ config, database, entities, features, prepare: restore });
      const timers = ['Timeout', 'Interval', 'Immediate'].flatMap(it => [`set${it}`, `clear${it}`]);
      jest.useFakeTimers({
        now: new Date(writtenAt),
        doNotFake: [...timers, 'hrtime', 'nextTick', 'performance', 'queueMicrotask'],
      });
    });
    afterAll(async () => {
      jest.useRealTimers();
      await plugin?.stop();
    });

    it('has the tables that its migrations make', () => {
      const stored = Object.entries(tables).map(([name, [row]]) => [name, Object.keys(row).sort()]);

      expect(columnsThen).toEqual(Object.fromEntries(stored));
    });

    it('gives scans what it gave them then', () => {
      expect(internals).toMatchObject(expected.internals);
    });

    it('gives the answers that it gave then', async () => {
      expect(await readAnswers(plugin.client)).toMatchObject(expected.answers);
    });

    it.each(MATCHES)('finds an entity by $key', async ({ entity, kinds, titles }) => {
      const objects = await plugin.client.listObjects(of(entity.metadata.name));
      const pulls = await plugin.client.listPullRequests(of(entity.metadata.name));

      expect(objects.items.map(({ ref }) => ref.kind)).toEqual(kinds);
      expect(pulls.items.filter(it => it.changeCount > 0).map(it => it.title)).toEqual(titles);
    });

    it('exports the same baseline, and holds the same findings back once that is imported', async () => {
      const { client, db } = plugin;
      const baseline = textOf(format, 'baseline');
      const { listAcceptances, listFindings } = withoutImports(expected.answers);
      expect(parse(await client.exportBaseline()).acceptances).toMatchObject(
        parse(baseline).acceptances,
      );

      await db('baseline_events').delete();
      await client.importBaseline(baseline);

      expect(await client.listAcceptances()).toMatchObject(listAcceptances);
      expect(await client.listFindings()).toMatchObject(listFindings);
    });
  });
}
