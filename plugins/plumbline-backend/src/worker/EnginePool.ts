import { LoggerService } from '@backstage/backend-plugin-api';
import { Settings } from '../config/Settings';
import { Ask } from '../fetch/Reading';
import type * as tasks from './index';
import { Threads } from './Threads';

type Tasks = typeof tasks;

/** Runs the engine in worker threads. A task that is aborted, or crashes, ends its thread and nothing else. */
export class EnginePool {
  readonly #gitThreads;
  /** Apart, so that a slow cluster holds up no render, and no pull request is rendered beside live Secrets. */
  readonly #driftThreads;

  constructor(workers: Settings['workers'], logger: LoggerService) {
    this.#gitThreads = new Threads(workers, logger);
    this.#driftThreads = new Threads(workers, logger);
  }

  /** Runs one of the tasks that `./index` exports. `ask` does its fetching, in this thread. */
  run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0] & { ask: Ask },
    signal: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const threads = name === 'observeCluster' ? this.#driftThreads : this.#gitThreads;
    return threads.run(name, input, signal);
  }

  /** Ends every thread. */
  async close(): Promise<void> {
    await Promise.all([this.#gitThreads.close(), this.#driftThreads.close()]);
  }
}
