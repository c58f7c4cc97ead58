import { LoggerService } from '@backstage/backend-plugin-api';
import pLimit from 'p-limit';
import { Piscina } from 'piscina';
import { Ask } from '../fetch/Reading';
import type * as tasks from './index';
import { openTaskPort } from './taskPort';

type Tasks = typeof tasks;

const MAX_THREADS = 4;

function createThreads(logger: LoggerService) {
  const filename = require.resolve('@plumbline/backstage-plugin-backend/worker');
  const fromSource = filename.endsWith('.ts');
  const pool = new Piscina({
    execArgv: fromSource ? ['--require', '@backstage/cli/config/nodeTransform.cjs'] : [],
    // A thread starts when all others are busy, and then stays, with all that it has rendered.
    minThreads: 0,
    maxThreads: MAX_THREADS,
    idleTimeout: Infinity,
    // A thread that blocks between tasks would let its connections to a cluster go stale.
    atomics: 'disabled',
  }).on('error', error => logger.warn('An idle worker thread failed', error));
  // Tasks wait here, since piscina does not replace a thread that died for those in its own queue.
  const whenFree = pLimit(MAX_THREADS);
  return {
    // With the file named by each task and not by the pool, a failure to load it fails that task.
    run: (name: string, { ask, ...input }: { ask: Ask }, signal: AbortSignal) =>
      whenFree(() => {
        const port = openTaskPort(ask);
        // Closing matters only for a port that no thread has taken.
        return pool
          .run({ ...input, port }, { filename, name, signal, transferList: [port] })
          .finally(() => port.close());
      }),
    close: () => pool.destroy(),
  };
}

/** Runs the engine in worker threads. A task that is aborted, or crashes, ends its thread and nothing else. */
export class EnginePool {
  readonly #gitThreads;
  /** Apart, so that a slow cluster holds up no render, and no pull request is rendered beside live Secrets. */
  readonly #driftThreads;

  constructor(logger: LoggerService) {
    this.#gitThreads = createThreads(logger);
    this.#driftThreads = createThreads(logger);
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
