import { ServiceUnavailableError } from '@backstage/errors';
import { OriginSummary } from '@plumbline/backstage-plugin-common';
import pLimit from 'p-limit';
import { Cluster } from '../config/Settings';
import { clusterReadings } from '../database/documents';
import { Reading } from '../fetch/Reading';
import { isCached, replaying } from '../fetch/readings';
import { ScanFetcher } from '../fetch/ScanFetcher';
import { entryOf } from '../scans/entryOf';
import { ScanServices } from '../scans/ScanContext';
import { linkOrigin } from '../views/linkOrigin';
import type { findField } from './findField';

const TIME_LIMIT = 60_000;
const LONGEST_QUEUE = 20;

/** Says which lines set a field, by rendering its owner again with tracing on. */
export class Explainer {
  /** One at a time, so that readers take one thread from the scans, and mostly the same, warm one. */
  readonly #inTurn = pLimit(1);
  /** The clusters whose charts and sources are being fetched. */
  readonly #warming = new Set<string>();

  constructor(private readonly services: Omit<ScanServices, 'kubernetes' | 'logger'>) {}

  /** All that set the field, oldest first. */
  async explain({
    cluster,
    ...address
  }: Awaited<ReturnType<typeof findField>>): Promise<OriginSummary[]> {
    const { db, engine, hosts, mirrors } = this.services;
    if (this.#inTurn.pendingCount >= LONGEST_QUEUE) {
      throw new ServiceUnavailableError('Too many fields are waiting to be explained. Try again.');
    }
    const { name, repository } = cluster;
    const readings = (await clusterReadings.read(db, name)) ?? [];
    const lost = readings.filter(reading => !isCached(reading));
    this.#warm(cluster, lost);
    const task = {
      ...address,
      mirror: mirrors.locate(repository),
      entry: await entryOf(db, cluster),
      ask: replaying(readings),
    };
    const steps = await this.#inTurn(async () => {
      const signal = AbortSignal.timeout(TIME_LIMIT);
      // Another replica may have made the scan, or the mirror may have been deleted since.
      if (!(await mirrors.has(repository, address.revision))) {
        await mirrors.fetch(repository, signal);
      }
      return engine.run('explainField', task, signal);
    });
    if (!steps && lost.length > 0) {
      throw new ServiceUnavailableError(
        'Its charts and sources are being fetched again. Try again in a moment.',
      );
    }
    if (!steps) {
      throw new ServiceUnavailableError(
        'The object has changed since it was scanned. Rescan, and try again.',
      );
    }
    return steps.map(step => ({ ...step, origin: linkOrigin(hosts, step.origin) }));
  }

  /** Fills the cache, while no reader waits. */
  #warm({ name, registeredBy }: Cluster, lost: Reading[]): void {
    if (lost.length > 0 && !this.#warming.has(name)) {
      this.#warming.add(name);
      const fetcher = new ScanFetcher(this.services, AbortSignal.timeout(TIME_LIMIT));
      const ask = fetcher.for({ trusted: !registeredBy });
      void Promise.allSettled(lost.map(({ question }) => ask(question))).then(() =>
        this.#warming.delete(name),
      );
    }
  }
}
