import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  coreServices,
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockServices, startTestBackend } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { PlumblineClient } from '@plumbline/backstage-plugin-common';
import { startPostgres, waitFor } from '@plumbline/sandbox';
import knex from 'knex';
import plugin from '../index';
import { describedFetch } from './describedFetch';

/** A Component of the catalog. */
export const component = (name, annotations = {}) => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name, namespace: 'default', annotations },
});

/** The query for a Component's part of a list. */
export const of = name => ({ entity: `component:default/${name}` });

/** By folder, the server of a plugin and its database. They last until the folder is removed. */
const servers = new Map();

async function postgresFor(folder) {
  if (!servers.has(folder)) {
    const postgres = await startPostgres();
    servers.set(folder, { postgres, settings: await postgres.createDatabase() });
  }
  return servers.get(folder).settings;
}

/**
 * Starts the plugin on a database of its own, `sqlite` or `postgres`. TEST_DATABASE overrides each test's choice.
 * Given the `folder` of an earlier one, it starts again. `prepare` is given the database before the plugin is.
 */
export async function startPlugin({
  config,
  database = 'sqlite',
  entities = ['cart', 'search', 'mailer'].map(name => component(name)),
  features = [],
  extensionPoints = [],
  prepare = async () => {},
  folder = mkdtempSync(join(tmpdir(), 'plumbline-backend-')),
}) {
  const isPostgres = (process.env.TEST_DATABASE ?? database) === 'postgres';
  const databases = new Map(isPostgres ? [['plumbline', knex(await postgresFor(folder))]] : []);
  const databaseOf = id => {
    const connection = { filename: join(folder, `${id}.sqlite`) };
    if (!databases.has(id)) {
      databases.set(id, knex({ client: 'better-sqlite3', connection, useNullAsDefault: true }));
    }
    return databases.get(id);
  };
  const db = databaseOf('plumbline');
  await prepare(db);
  const log = [];
  const record = (...entry) => log.push(JSON.stringify(entry));
  const logger = { error: record, warn: record, info: record, debug: record, child: () => logger };
  const data = {
    app: { baseUrl: 'http://portal.test' },
    backend: { workingDirectory: join(folder, 'cache') },
    ...config,
  };
  let scheduler;
  const lendScheduler = createBackendModule({
    pluginId: 'plumbline',
    moduleId: 'settling',
    register: env =>
      env.registerInit({
        deps: { lent: coreServices.scheduler },
        init: async ({ lent }) => void (scheduler = lent),
      }),
  });
  const backend = await startTestBackend({
    extensionPoints,
    features: [
      plugin,
      lendScheduler,
      mockServices.rootConfig.factory({ data }),
      createServiceFactory({
        service: coreServices.database,
        deps: { plugin: coreServices.pluginMetadata },
        factory: deps => mockServices.database({ knex: databaseOf(deps.plugin.getId()) }),
      }),
      createServiceFactory({ service: coreServices.rootLogger, deps: {}, factory: () => logger }),
      ...(entities.length > 0 ? [catalogServiceMock.factory({ entities })] : []),
      ...features,
    ],
  });
  const url = `http://127.0.0.1:${backend.server.port()}/api/plumbline`;
  const client = new PlumblineClient({
    discoveryApi: { getBaseUrl: async () => url },
    fetchApi: { fetch: describedFetch },
  });
  const settled = () =>
    waitFor('the scans', async () => {
      const { items } = await client.listClusters();
      const isSettled = items.every(
        item => !item.git.scanning && !item.pullRequests.scanning && !item.drift.scanning,
      );
      // One scan may ask for another that is running. The mock scheduler has no clock to pick that up.
      if (!isSettled) {
        scheduler.triggerTask('requested-scans').catch(() => {});
      }
      return isSettled;
    });

  return {
    client,
    db,
    folder,
    log,
    url,
    settled,
    trigger: id => scheduler.triggerTask(id),
    async scan(cluster = 'prod') {
      await client.requestScan({ cluster });
      await settled();
    },
    /** Every row of every table, as text. */
    async dump() {
      const tables = await (isPostgres
        ? db('pg_tables').where({ schemaname: 'public' }).pluck('tablename')
        : db('sqlite_master').where({ type: 'table' }).pluck('name'));
      return JSON.stringify(await Promise.all(tables.map(table => db(table))));
    },
    /** The statements that wrote a result while `action` ran. */
    async writesDuring(action) {
      const statements = [];
      const listen = ({ sql }) => statements.push(sql.replaceAll('"', '`'));
      db.on('query', listen);
      await action();
      db.removeListener('query', listen);
      return statements.filter(
        sql => /^(insert|update|delete)/.test(sql) && !/`(scans|heartbeats)`/.test(sql),
      );
    },
    async stop({ keepFolder = false } = {}) {
      await backend.stop();
      await Promise.all([...databases.values()].map(it => it.destroy()));
      if (!keepFolder) {
        rmSync(folder, { recursive: true, force: true });
        await servers.get(folder)?.postgres.stop();
        servers.delete(folder);
      }
    },
  };
}
