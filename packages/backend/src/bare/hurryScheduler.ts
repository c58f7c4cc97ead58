import { coreServices, createBackendModule } from '@backstage/backend-plugin-api';

/** A plugin's scheduler looks at all its tasks as often as the most frequent one needs. This adds one that does nothing. */
export const hurryScheduler = (milliseconds: number) =>
  createBackendModule({
    pluginId: 'plumbline',
    moduleId: 'hurry',
    register: env =>
      env.registerInit({
        deps: { lifecycle: coreServices.lifecycle, scheduler: coreServices.scheduler },
        // After the plugin, whose first task must be the one to make the scheduler's tables.
        init: async ({ lifecycle, scheduler }) =>
          lifecycle.addStartupHook(() =>
            scheduler.scheduleTask({
              id: 'hurry',
              frequency: { milliseconds },
              timeout: { minutes: 1 },
              fn: () => {},
            }),
          ),
      }),
  });
