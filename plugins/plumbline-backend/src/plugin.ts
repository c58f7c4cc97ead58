import { coreServices, createBackendPlugin } from '@backstage/backend-plugin-api';
import { actionsRegistryServiceRef, metricsServiceRef } from '@backstage/backend-plugin-api/alpha';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { notificationService } from '@backstage/plugin-notifications-node';
import { plumblinePermissions } from '@plumbline/backstage-plugin-common';
import { registerActions } from './actions/registerActions';
import { readSettings } from './config/readSettings';
import { KubernetesClusters } from './connections/KubernetesClusters';
import { openDatabase } from './database/openDatabase';
import { startAlone } from './database/startAlone';
import { subscribeToForges } from './forges/forgeEvents';
import { GitHosts } from './forges/GitHosts';
import { Metrics } from './metrics/Metrics';
import { observeResults } from './metrics/observeResults';
import { Notifier } from './notifications/Notifier';
import { Explainer } from './origins/Explainer';
import { resourceRef, rules } from './permissions/rules';
import { followCatalog } from './registration/followCatalog';
import { checkPrograms } from './scans/checkPrograms';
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
        meter: metricsServiceRef,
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
        meter,
        scheduler,
        ...services
      }) {
        const settings = readSettings(config, logger);
        await checkPrograms(logger);
        const db = await openDatabase(database);
        const metrics = new Metrics(meter);
        const hosts = new GitHosts(config);
        const engine = new EnginePool(settings.workers, logger);
        const mirrors = new Mirrors(settings, hosts);
        const kubernetes = new KubernetesClusters(services.auth, services.discovery);
        const loader = new ViewLoader(settings, hosts, metrics);
        const scanner = new Scanner({
          db,
          engine,
          hosts,
          kubernetes,
          logger,
          metrics,
          mirrors,
          scheduler,
          settings,
        });

        const explainer = new Explainer({ db, engine, hosts, metrics, mirrors, settings });
        const routing = { ...services, db, explainer, loader, scanner, settings };

        // Without `getResources`: Backstage would judge a resource in two-valued logic, where `not` makes unknown a yes.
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
        observeResults(meter, { db, loader, logger });
        // The scheduler, too, migrates tables when it is given its first task.
        await startAlone(db, async () => {
          await cleanUp({ db, hosts, mirrors, settings });
          await scanner.start();
          await followCatalog({ ...services, db, hosts, logger, scanner, scheduler, settings });
          await new Notifier({ ...services, db, loader, logger }).start(scheduler);
        });
        await scheduler.scheduleTask({
          id: 'caches',
          scope: 'local',
          frequency: { hours: 1 },
          timeout: { minutes: 50 },
          async fn(signal) {
            await sweepCaches(settings);
            for (const failure of await mirrors.collectGarbage(signal)) {
              logger.warn('Cannot pack a mirror', failure);
            }
          },
        });
        await subscribeToForges(events, address => scanner.requestRepository(address));
      },
    });
  },
});
