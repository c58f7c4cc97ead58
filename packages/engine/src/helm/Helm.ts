import { hash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { Limits } from '@plumbline/kustomize';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { ProblemError } from '../ProblemError';
import { remembered } from '../remembered';
import { fingerprint } from '../secrets/tracked';
import { ChartStore } from './chart/ChartStore';
import { expandChart, Expansion } from './expandChart';
import { HelmCommand, HelmOptions } from './HelmCommand';
import { Installation } from './Installation';

export type { HelmOptions };

/** In characters of helm's output. */
const MAX_REMEMBERED = 64 * 2 ** 20;
const LEAST_SIZE = 4096;
/** Running out of time depends on the machine too, so it is tried again now and then. */
const LIMIT_REMEMBERED_MS = 3_600_000;

const inTurn = pLimit(Math.min(availableParallelism(), 4));

/** Runs helm, and remembers charts and what they gave. */
export class Helm {
  readonly command: HelmCommand;
  readonly charts = new ChartStore();
  readonly #running = new Map<string, Promise<Expansion>>();
  readonly #outcomes = new LRUCache<string, Expansion | ProblemError>({ maxSize: MAX_REMEMBERED });

  constructor(
    options: HelmOptions,
    private readonly limits?: Partial<Limits>,
  ) {
    this.command = new HelmCommand(options);
  }

  /** The very same expansion, or the same failure, for as long as chart, values, release and cluster are the same. */
  async expand(installation: Installation): Promise<Expansion> {
    const { chart, values, stamps, inherited, ...plain } = installation;
    const tracked = fingerprint([values, stamps.labels, stamps.annotations, inherited]);
    const key = hash('sha256', JSON.stringify([chart.id, tracked, plain]));
    const outcome = this.#outcomes.get(key);
    if (outcome instanceof ProblemError) {
      throw outcome;
    }
    return outcome ?? remembered(this.#running, key, () => this.#expand(key, installation));
  }

  async #expand(key: string, installation: Installation): Promise<Expansion> {
    try {
      const expansion = await inTurn(() => expandChart(installation, this.command, this.limits));
      this.#outcomes.set(key, expansion, { size: expansion.size + LEAST_SIZE });
      return expansion;
    } catch (error) {
      if (error instanceof ProblemError && error.problem.code !== 'helm-missing') {
        const ttl = error.problem.code === 'limit-exceeded' ? LIMIT_REMEMBERED_MS : undefined;
        this.#outcomes.set(key, error, { size: LEAST_SIZE, ttl });
      }
      throw error;
    } finally {
      this.#running.delete(key);
    }
  }
}
