import { LoggerService } from '@backstage/backend-plugin-api';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { Settings } from '../config/Settings';
import { Ask } from '../fetch/Reading';
import { Mirror } from './openMirror';
import { outOfMemory } from './outOfMemory';
import { openTaskPort } from './taskPort';

type Input = { mirror: Mirror; ask: Ask };

/** A pool of one, and the folders of the mirrors that it has rendered from. */
type Thread = { pool: Piscina; warmFor: Set<string>; isBusy: boolean };

/** V8's default is larger, and costs resident memory in every thread without making a render faster. */
const YOUNG_MIB = 32;

const isOutOfMemory = (error: unknown) =>
  (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';

/** Worker threads that start when all others are busy, and then stay. A task goes to one that has rendered its repository. */
export class Threads {
  readonly #file = require.resolve('@plumbline/backstage-plugin-backend/worker');
  readonly #threads: Thread[] = [];
  readonly #whenFree;

  constructor(
    private readonly workers: Settings['workers'],
    private readonly logger: LoggerService,
  ) {
    this.#whenFree = pLimit(workers.threads);
  }

  run(name: string, input: Input, signal: AbortSignal) {
    return this.#whenFree(async () => {
      const idle = this.#threads.filter(({ isBusy }) => !isBusy);
      const thread =
        idle.find(({ warmFor }) => warmFor.has(input.mirror.directory)) ?? idle[0] ?? this.#add();
      const isFresh = thread.warmFor.size === 0;
      const attempt = () => this.#runOn(thread, name, input, signal);
      thread.isBusy = true;
      try {
        // What filled the heap may be what the thread had kept of earlier tasks.
        return await attempt().catch(error =>
          isOutOfMemory(error) && !isFresh ? attempt() : Promise.reject(error),
        );
      } catch (error) {
        throw isOutOfMemory(error) ? outOfMemory(this.workers.memory) : error;
      } finally {
        thread.isBusy = false;
      }
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map(({ pool }) => pool.destroy()));
  }

  async #runOn(
    { pool, warmFor }: Thread,
    name: string,
    { ask, ...input }: Input,
    signal: AbortSignal,
  ) {
    const port = openTaskPort(ask);
    try {
      // With the file named by each task and not by the pool, a failure to load it fails that task.
      const options = { filename: this.#file, name, signal, transferList: [port] };
      const result = await pool.run({ ...input, port }, options);
      warmFor.add(input.mirror.directory);
      return result;
    } finally {
      // This matters only for a port that no thread has taken.
      port.close();
      if (pool.threads.length === 0) {
        warmFor.clear();
      }
    }
  }

  #add(): Thread {
    const pool = new Piscina({
      execArgv: this.#file.endsWith('.ts')
        ? ['--require', '@backstage/cli/config/nodeTransform.cjs']
        : [],
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: Infinity,
      resourceLimits: {
        maxOldGenerationSizeMb: this.workers.memory,
        maxYoungGenerationSizeMb: YOUNG_MIB,
      },
      // A thread that blocks between tasks would let its connections to a cluster go stale.
      atomics: 'disabled',
    }).on('error', error => this.logger.warn('An idle worker thread failed', error));
    const thread = { pool, warmFor: new Set<string>(), isBusy: false };
    this.#threads.push(thread);
    return thread;
  }
}
