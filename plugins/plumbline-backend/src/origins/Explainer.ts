import { ServiceUnavailableError } from '@backstage/errors';
import { OriginSummary } from '@plumbline/backstage-plugin-common';
import pLimit from 'p-limit';
import { Cluster } from '../config/Settings';
import { clusterReadings } from '../database/documents';
import { readRender } from '../database/renders';
import { Reading } from '../fetch/Reading';
import { recording, replaying } from '../fetch/readings';
import { ScanFetcher } from '../fetch/ScanFetcher';
import { entryOf } from '../scans/entryOf';
import { ScanServices } from '../scans/ScanContext';
import { linkOrigin } from '../views/linkOrigin';
import { findInCache } from './findInCache';
import type { findField } from './findField';

const TIME_LIMIT = 60_000;
const SHORT_WAIT = 5000;
const LONGEST_QUEUE = 20;

/** Says which lines set a field, by rendering its owner again with tracing on. */
export class Explainer {
  /** One at a time, so that readers take one thread from the scans, and mostly the same, warm one. */
  readonly #inTurn = pLimit(1);
  /** By cluster, the charts and sources that are being fetched. */
  readonly #warming = new Map<string, Promise<Reading[]>>();
  /** By cluster, the inputs of the render that its mirror was last fetched for. */
  readonly #fetchedFor = new Map<string, string>();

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
    const { found, lost } = await findInCache(this.services, readings);
    const warmed = lost.length > 0 ? this.#warm(cluster, lost) : undefined;
    const task = {
      ...address,
      mirror: mirrors.locate(repository),
      entry: await entryOf(db, cluster),
    };
    const explainWith = (answers: Reading[]) =>
      this.#inTurn(async () => {
        const signal = AbortSignal.timeout(TIME_LIMIT);
        await this.#catchUp(cluster, address.revision, signal);
        return engine.run('explainField', { ...task, ask: replaying(answers) }, signal);
      });
    // Most fields need nothing of what is lost, and do not wait for it.
    let steps = await explainWith(found);
    if (!steps && warmed) {
      const fetched = await warmed;
      steps = await explainWith([...found, ...fetched]);
      if (!steps && fetched.length < lost.length) {
        throw new ServiceUnavailableError('Its charts and sources cannot be fetched just now.');
      }
    }
    if (!steps) {
      throw new ServiceUnavailableError(
        'The object has changed since it was scanned. Rescan, and try again.',
      );
    }
    return steps.map(step => ({ ...step, origin: linkOrigin(hosts, step.origin) }));
  }

  /** Another replica may have made the scan, or the mirror may have been deleted since. */
  async #catchUp({ name, repository }: Cluster, revision: string, signal: AbortSignal) {
    const { db, mirrors } = this.services;
    const { inputs = '', pins } = (await readRender(db, name)) ?? {};
    if (!(await mirrors.has(repository, revision))) {
      await mirrors.fetch(repository, signal);
    } else if (pins?.length !== 1 && this.#fetchedFor.get(name) !== inputs) {
      // An owner may follow another branch. While Git is down, each step still names the commit that it is of.
      await mirrors.fetch(repository, AbortSignal.timeout(SHORT_WAIT)).catch(() => {});
    }
    this.#fetchedFor.set(name, inputs);
  }

  /** Fills the cache, and gives what it could get. */
  #warm({ name, registeredBy }: Cluster, lost: Reading[]): Promise<Reading[]> {
    if (!this.#warming.has(name)) {
      const fetcher = new ScanFetcher(this.services, AbortSignal.timeout(TIME_LIMIT));
      const { ask, readings } = recording(fetcher.for({ trusted: !registeredBy }));
      const warmed = Promise.allSettled(lost.map(({ question }) => ask(question))).then(() => {
        this.#warming.delete(name);
        return readings().filter(({ given }) => given);
      });
      this.#warming.set(name, warmed);
    }
    return this.#warming.get(name)!;
  }
}
