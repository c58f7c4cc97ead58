import { monitorEventLoopDelay } from 'node:perf_hooks';
import { coreServices, createBackendModule } from '@backstage/backend-plugin-api';
import { metrics } from '@opentelemetry/api';
import { DataPoint, Histogram, MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';

class OnDemand extends MetricReader {
  protected async onForceFlush() {}
  protected async onShutdown() {}
}

// Backstage's metrics service drops everything unless a provider is there before it starts.
const reader = new OnDemand();
metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));

async function collect() {
  const { scopeMetrics } = (await reader.collect()).resourceMetrics;
  return scopeMetrics
    .flatMap(scope => scope.metrics)
    .flatMap(({ descriptor, dataPoints }) =>
      (dataPoints as DataPoint<number | Histogram>[]).map(({ attributes, value }) => ({
        name: descriptor.name,
        attributes,
        ...(typeof value === 'number' ? { value } : { value: value.count, sum: value.sum }),
      })),
    );
}

/** Serves `/probe`: what this process has used, and its metrics. The sandbox's `Probe` describes the answer. */
export const probe = createBackendModule({
  pluginId: 'plumbline',
  moduleId: 'probe',
  register: env =>
    env.registerInit({
      deps: { database: coreServices.database, router: coreServices.rootHttpRouter },
      async init({ database, router }) {
        const delay = monitorEventLoopDelay({ resolution: 1 });
        delay.enable();
        let queries = 0;
        (await database.getClient()).on('query', () => queries++);

        router.use('/probe', (request, response, next) => {
          const { user, system } = process.cpuUsage();
          const used = {
            cpuMs: (user + system) / 1000,
            residentBytes: process.memoryUsage.rss(),
            peakResidentBytes: process.resourceUsage().maxRSS * 1024,
            queries,
            loopDelayMs: {
              p50: delay.percentile(50) / 1e6,
              p99: delay.percentile(99) / 1e6,
              max: delay.max / 1e6,
            },
          };
          if (!('keep' in request.query)) {
            delay.reset();
          }
          collect().then(series => response.json({ ...used, metrics: series }), next);
        });
      },
    }),
});
