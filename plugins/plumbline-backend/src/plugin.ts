import { coreServices, createBackendPlugin } from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef } from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { plumblinePermissions } from '@plumbline/backstage-plugin-common';
import { registerActions } from './actions/registerActions';
import { readSettings } from './config/readSettings';
import { KubernetesClusters } from './connections/KubernetesClusters';
import { openDatabase } from './database/openDatabase';
import { subscribeToForges } from './forges/forgeEvents';
import { GitHosts } from './forges/GitHosts';
import { Notifier } from './notifications/Notifier';
import { Explainer } from './origins/Explainer';
import { resourceRef, rules } from './permissions/rules';
import { followCatalog } from './registration/followCatalog';
import { cleanUp } from './scans/cleanUp';
import { Mirrors } from './scans/Mirrors';
import { Scanner } from './scans/Scanner';
import { sweepCaches } from './scans/sweepCaches';
import { readRoutes } from './service/readRoutes';
import { validateRequests } from './service/validateRequests';
import { writeRoutes } from './service/writeRoutes';
import { ViewLoader } from './views/ViewLoader';
import { EnginePool } from './worker/EnginePool';

/** The Plumbline backend plugin. */
export const plumblinePlugin = createBackendPlugin({
  pluginId: 'plumbline',
  register(env) {
    env.registerInit({
      deps: {
        actions: actionsRegistryServiceRef,
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        database: coreServices.database,
        discovery: coreServices.discovery,
        events: eventsServiceRef,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        scheduler: coreServices.scheduler,
      },
      async init({
        config,
        database,
        events,
        httpRouter,
        lifecycle,
        logger,
        scheduler,
        ...services
      }) {
        const settings = readSettings(config, logger);
        const db = await openDatabase(database);
        const hosts = new GitHosts(config);
        const engine = new EnginePool(logger);
        const mirrors = new Mirrors(settings, hosts);
        const kubernetes = new KubernetesClusters(services.auth, services.discovery);
        const loader = new ViewLoader(settings, hosts);
        const scanner = new Scanner({
          db,
          engine,
          hosts,
          kubernetes,
          logger,
          mirrors,
          scheduler,
          settings,
        });

        const explainer = new Explainer({ db, engine, hosts, mirrors, settings });
        const routing = { ...services, db, explainer, loader, scanner, settings };

        services.permissionsRegistry.addResourceType({
          resourceRef,
          permissions: plumblinePermissions,
          rules: Object.values(rules),
        });
        for (const router of [
          await validateRequests(),
          readRoutes(routing),
          writeRoutes(routing),
        ]) {
          httpRouter.use(router);
        }
        registerActions(services.actions, routing);
        lifecycle.addShutdownHook(() => scanner.stop());
        await cleanUp({ db, hosts, mirrors, settings });
        await scanner.start();
        await scheduler.scheduleTask({
          id: 'caches',
          scope: 'local',
          frequency: { hours: 1 },
          timeout: { minutes: 10 },
          fn: () => sweepCaches(settings),
        });
        await followCatalog({ ...services, db, hosts, logger, scanner, scheduler, settings });
        await new Notifier({ ...services, db, loader, logger }).start(scheduler);
        await subscribeToForges(events, address => scanner.requestRepository(address));
      },
    });
  },
});
