import { coreServices, createServiceFactory, LoggerService } from '@backstage/backend-plugin-api';
import { InMemoryCatalogClient } from '@backstage/catalog-client/testUtils';
import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { ConfigReader } from '@backstage/config';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { JsonObject } from '@backstage/types';

const userOf = (name: string | undefined) => ({
  $$type: '@backstage/BackstageCredentials',
  version: 'v1',
  principal: { type: 'user', userEntityRef: `user:default/${name ?? 'guest'}` },
});

const print = (entry: object) => void process.stdout.write(`${JSON.stringify(entry)}\n`);

/** Backstage's own loads a TypeScript compiler, to learn which values of the configuration are secret. */
function loggerWith(fields: JsonObject): LoggerService {
  const at = (level: string) => (message: string | Error, meta?: Error | JsonObject) =>
    print({
      ...fields,
      ...(meta instanceof Error ? { error: String(meta) } : meta),
      level,
      message: String(message),
    });
  return {
    error: at('error'),
    warn: at('warn'),
    info: at('info'),
    debug: () => {},
    child: more => loggerWith({ ...fields, ...more }),
  };
}

/** The real catalog finds one entity by an index, where this client would walk them all. */
function catalogOf(entities: Entity[]) {
  const byRef = new Map(entities.map(entity => [stringifyEntityRef(entity), entity]));
  return Object.assign(new InMemoryCatalogClient({ entities }), {
    getEntityByRef: async (ref: string) => byRef.get(ref),
  });
}

/** The services that other plugins would give: a fixed catalog, any user, and notifications that go to the log. */
export const standIns = (config: JsonObject, entities: Entity[]) => [
  createServiceFactory({
    service: coreServices.rootConfig,
    deps: {},
    factory: () => new ConfigReader(config),
  }),
  createServiceFactory({
    service: coreServices.rootLogger,
    deps: {},
    factory: () => loggerWith({}),
  }),
  createServiceFactory({
    service: catalogServiceRef,
    deps: {},
    factory: () => catalogOf(entities),
  }),
  createServiceFactory({
    service: coreServices.httpAuth,
    deps: {},
    factory: () => ({
      credentials: async request => userOf(request.header('x-user')) as never,
      issueUserCookie: () => Promise.reject(new Error('This backend has no sign-in')),
    }),
  }),
  createServiceFactory({
    service: notificationService,
    deps: {},
    factory: () => ({
      send: async notification => print({ notification }),
    }),
  }),
];
