import { SchedulerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { beat, beatAfter, readHeartbeats } from '../database/heartbeats';
import { ScanServices } from './ScanContext';

const LONGEST_INTERVAL = 5000;
const MISSED_BEATS = 6;

type Services = Pick<ScanServices, 'db' | 'logger' | 'settings'> & { scheduler: SchedulerService };

/** A task that is wanted, and held by a run. Its `progress` grows as its scans finish. */
export type HeldTask = { id: string; title: string; progress: number };

/** What was last seen of a task that is held, when, and for how long it has been the same. */
type Watched = { sign: string; seenAt: number; silence: number };

/**
 * Frees the tasks whose run has died. The scheduler itself leaves such a task locked until its timeout: when a backend
 * is killed, and also when the database is away as a run ends.
 */
export class Takeover {
  /** How often a run gives a sign of life, and how often to call `watch`. In milliseconds. */
  readonly interval: number;
  readonly #ownRuns = new Set<string>();
  #watched = new Map<string, Watched>();

  constructor(private readonly services: Services) {
    const { takeOverAfter } = services.settings;
    this.interval = Math.min(LONGEST_INTERVAL, Math.floor(takeOverAfter / MISSED_BEATS));
  }

  /** Gives signs of life while a task runs here and has its turn. A short run gives none: that it finishes is sign enough. */
  async whileAlive(id: string, turn: AbortSignal, run: () => Promise<void>): Promise<void> {
    let beating: Promise<unknown> | undefined;
    const timer = setInterval(() => {
      // The scan meets the same database, and reports its failure.
      beating ??= beat(this.services.db, id)
        .catch(() => {})
        .finally(() => (beating = undefined));
    }, this.interval);
    // A run that is stuck past its timeout must not vouch for the next.
    turn.addEventListener('abort', () => clearInterval(timer), { once: true });
    this.#ownRuns.add(id);
    try {
      await run();
    } finally {
      clearInterval(timer);
      this.#ownRuns.delete(id);
    }
  }

  /** Takes note of these tasks, and frees those that stay silent. */
  async watch(held: HeldTask[]): Promise<void> {
    const { db, settings } = this.services;
    const others = held.filter(({ id }) => !this.#ownRuns.has(id));
    const beats = others.length > 0 ? await readHeartbeats(db) : new Map<string, string>();
    const seenAt = performance.now();
    this.#watched = new Map(
      others.map(({ id, progress }) => {
        const sign = `${progress} ${beats.get(id)}`;
        const last = this.#watched.get(id);
        // While this replica could not look, the run may not have been able to write.
        const silence =
          last?.sign === sign ? last.silence + Math.min(seenAt - last.seenAt, this.interval) : 0;
        return [id, { sign, seenAt, silence }];
      }),
    );
    for (const { id, title } of others) {
      const { silence } = this.#watched.get(id)!;
      if (silence >= settings.takeOverAfter && (await beatAfter(db, id, beats.get(id)))) {
        await this.#free(id, title);
      }
    }
  }

  async #free(id: string, title: string): Promise<void> {
    const { logger, scheduler } = this.services;
    logger.warn(`The ${title} gives no sign of life, and is begun again`);
    try {
      await scheduler.cancelTask(id);
      await scheduler.triggerTask(id);
    } catch (error) {
      // It has ended, or been taken up, by itself.
      if (toError(error).name !== 'ConflictError') {
        throw error;
      }
    }
  }
}
