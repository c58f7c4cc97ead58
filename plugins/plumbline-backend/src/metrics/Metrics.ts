import { MetricsService } from '@backstage/backend-plugin-api/alpha';
import { ScanKey, ScanRow } from '../database/scans';

/** What can spare work: a stored render or diff, a download on disk, and a cluster's view in memory. */
type Cache = 'render' | 'diff' | 'download' | 'view';

const SECONDS = [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600];

const secondsSince = (start: number) => (performance.now() - start) / 1000;

/** What this replica does, told to Backstage's metrics service. docs/operations.md lists the names. */
export class Metrics {
  readonly #durations;
  readonly #failures;
  readonly #lookups;
  /** Since when this replica has seen each scan wanted, with no run of it finishing. */
  #waiting = new Map<string, number>();

  constructor(service: MetricsService) {
    this.#durations = service.createHistogram('plumbline.scan.duration', {
      description: 'How long a scan ran, whether it worked or not',
      unit: 's',
      advice: { explicitBucketBoundaries: SECONDS },
    });
    this.#failures = service.createCounter('plumbline.scan.failures', {
      description: 'Scans that failed',
    });
    this.#lookups = service.createCounter('plumbline.cache.lookups', {
      description: 'Whether an earlier result served',
    });
    service
      .createObservableGauge('plumbline.scan.queue.age', {
        description: 'How long the oldest request for a scan has gone without an answer',
        unit: 's',
      })
      .addCallback(result =>
        result.observe(Math.max(0, ...[...this.#waiting.values()].map(secondsSince))),
      );
  }

  /** Waits for a scan that has just begun. */
  async timeScan(task: string, scan: Promise<void>): Promise<void> {
    const start = performance.now();
    await scan.finally(() => this.#durations.record(secondsSince(start), { task }));
  }

  countFailure({ cluster, kind }: ScanKey): void {
    this.#failures.add(1, { cluster, kind });
  }

  countLookups(cache: Cache, isHit: boolean, count = 1): void {
    this.#lookups.add(count, { cache, result: isHit ? 'hit' : 'miss' });
  }

  /** Takes note of all the scans that are wanted now. */
  noteQueue(wanted: ScanRow[]): void {
    const keys = wanted.map(
      it => `${it.cluster} ${it.kind} ${it.source} ${it.finished_generation}`,
    );
    this.#waiting = new Map(keys.map(key => [key, this.#waiting.get(key) ?? performance.now()]));
  }
}
