import { SchedulerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import pLimit from 'p-limit';
import { deleteStrayScans, includesRegistration } from '../database/registrations';
import {
  isSameScan,
  isWanted,
  nextGeneration,
  readScans,
  ScanKey,
  ScanRow,
} from '../database/scans';
import { readSources } from '../database/sources';
import { ScanFetcher } from '../fetch/ScanFetcher';
import { readClusters } from '../registration/readClusters';
import { whileRegistered } from '../registration/whileRegistered';
import { planTasks, Task } from './planTasks';
import { ScanServices } from './ScanContext';
import { HeldTask, Takeover } from './Takeover';

const answers = ({ scans }: Task, key: ScanKey) => scans.some(scan => isSameScan(scan, key));

/** Runs the scans on Backstage's scheduler: tasks for each repository, and one for each connection. */
export class Scanner {
  readonly #services;
  readonly #takeover;
  #tasks: Task[] = [];
  /** By id, what takes each task off this replica's scheduler. */
  readonly #scheduled = new Map<string, AbortController>();
  readonly #inTurn = pLimit(1);
  readonly #shutdown = new AbortController();
  readonly #running = new Map<Promise<void>, { task: Task; outdated: AbortController }>();

  constructor(services: ScanServices & { scheduler: SchedulerService }) {
    this.#services = services;
    this.#takeover = new Takeover(services);
  }

  /** Schedules every task, and asks for a first scan, since the configuration may have changed. */
  async start(): Promise<void> {
    const { scheduler } = this.#services;
    await this.#ask((await this.#plan()).flatMap(task => task.scans));
    await this.#follow();
    // The scheduler refuses to trigger a running task, and a backend may die with a request in hand.
    await scheduler.scheduleTask({
      id: 'requested-scans',
      scope: 'local',
      frequency: { milliseconds: this.#takeover.interval },
      timeout: { minutes: 1 },
      fn: async () => {
        await this.#follow();
        await this.#takeover.watch(await this.#triggerRequested());
      },
    });
  }

  /** Asks for every scan of these clusters. The request is in the database, so it cannot be lost. */
  async request(...clusters: string[]): Promise<void> {
    await this.#follow();
    const scans = this.#tasks.flatMap(task => task.scans);
    await this.#ask(
      scans.filter(scan => clusters.includes(scan.cluster) && scan.kind !== 'comments'),
    );
    await this.#triggerRequested();
  }

  /** Asks for a scan of the repository at this address, and of the clusters that read it. */
  async requestRepository(address: string): Promise<void> {
    await this.#follow();
    const repository = this.#services.hosts.repositoryOf(address);
    const tasks = this.#tasks.filter(task => task.reads?.includes(repository));
    await this.#ask(tasks.flatMap(task => task.scans));
    await Promise.all(tasks.map(task => this.#trigger(task)));
  }

  /** Cuts running scans short, and waits until they have let go of the database. */
  async stop(): Promise<void> {
    this.#shutdown.abort();
    await Promise.allSettled([...this.#running.keys(), this.#inTurn(() => {})]);
    await this.#services.engine.close();
  }

  async #plan(): Promise<Task[]> {
    const { db, settings } = this.#services;
    return planTasks(this.#services, await readClusters(db, settings), await readSources(db));
  }

  /** Brings this replica's tasks into line with the registrations and the sources, which any replica may change. */
  #follow(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#shutdown.signal.aborted) {
        return;
      }
      const before = this.#tasks;
      this.#tasks = await this.#plan();
      const standing = this.#tasks.flatMap(task => task.registrations ?? []);
      for (const { task, outdated } of this.#running.values()) {
        if (task.registrations?.some(it => !includesRegistration(standing, it))) {
          outdated.abort();
        }
      }
      for (const task of before.filter(({ id }) => !this.#planned(id))) {
        this.#scheduled.get(task.id)?.abort();
        this.#scheduled.delete(task.id);
        await this.#dropMirror(task);
      }
      for (const task of this.#tasks.filter(({ id }) => !this.#scheduled.has(id))) {
        await this.#schedule(task);
      }
    });
  }

  #planned(id: string): Task | undefined {
    return this.#tasks.find(task => task.id === id);
  }

  /** The scheduler cannot delete a task. It only stops a replica from running one, by its signal. */
  async #schedule({ id, schedule }: Task): Promise<void> {
    const ended = new AbortController();
    await this.#services.scheduler.scheduleTask({
      id,
      frequency: { milliseconds: schedule.frequency },
      timeout: { milliseconds: schedule.timeout },
      signal: ended.signal,
      fn: signal => this.#takeover.whileAlive(id, signal, () => this.#run(id, signal)),
    });
    this.#scheduled.set(id, ended);
  }

  async #dropMirror({ repository }: Task): Promise<void> {
    const { mirrors, logger } = this.#services;
    if (repository && !this.#tasks.some(task => task.reads?.includes(repository))) {
      await mirrors
        .remove(repository)
        .catch(error => logger.warn(`Cannot delete the mirror of ${repository}`, error));
    }
  }

  async #ask(scans: ScanKey[]): Promise<void> {
    for (const scan of scans) {
      await nextGeneration(this.#services.db, scan);
    }
  }

  async #requestTask(task: Task | undefined): Promise<void> {
    if (task && !this.#shutdown.signal.aborted) {
      await this.#ask(task.scans);
      await this.#trigger(task);
    }
  }

  async #run(id: string, timeout: AbortSignal): Promise<void> {
    await this.#follow();
    const task = this.#planned(id);
    if (task && !this.#shutdown.signal.aborted) {
      const outdated = new AbortController();
      const run = this.#runUnless(outdated, task, timeout);
      this.#running.set(run, { task, outdated });
      await this.#services.metrics
        .timeScan(task.kind, run)
        .finally(() => this.#running.delete(run));
      await this.#requestTask(task.next);
    }
  }

  async #runUnless(outdated: AbortController, task: Task, timeout: AbortSignal): Promise<void> {
    const { db } = this.#services;
    const shutdown = AbortSignal.any([this.#shutdown.signal, outdated.signal]);
    const signal = AbortSignal.any([timeout, shutdown]);
    try {
      await task.run({
        ...this.#services,
        db: whileRegistered(db, task.registrations ?? [], outdated),
        shutdown,
        signal,
        fetcher: new ScanFetcher(this.#services, signal),
        request: async scan => {
          // The run may have found a source that has no task yet.
          await this.#follow();
          await this.#requestTask(this.#tasks.find(it => answers(it, scan)));
        },
      });
    } catch (error) {
      if (!outdated.signal.aborted) {
        throw error;
      }
    }
    // On its way out, the run may have asked for a scan or opened the mirror again.
    if (outdated.signal.aborted) {
      await this.#follow();
      await deleteStrayScans(db);
      await this.#dropMirror(task);
    }
  }

  /** Gives the tasks that are held by a run. */
  async #triggerRequested(): Promise<HeldTask[]> {
    const { db, metrics } = this.#services;
    const waiting = (await readScans(db)).filter(isWanted);
    const held: HeldTask[] = [];
    const queue: ScanRow[] = [];
    for (const task of this.#tasks) {
      const own = waiting.filter(scan => answers(task, scan));
      queue.push(...own);
      if (own.length > 0 && (await this.#trigger(task)) === 'held') {
        const progress = own.reduce((sum, scan) => sum + scan.finished_generation, 0);
        held.push({ id: task.id, title: task.title, progress });
      }
    }
    metrics.noteQueue(queue);
    return held;
  }

  async #trigger({ id, title }: Task): Promise<'held' | undefined> {
    const { scheduler, logger } = this.#services;
    try {
      await scheduler.triggerTask(id);
    } catch (error) {
      if (toError(error).name === 'ConflictError') {
        return 'held';
      }
      logger.warn(`Cannot start the ${title} yet`, toError(error));
    }
    return undefined;
  }
}
