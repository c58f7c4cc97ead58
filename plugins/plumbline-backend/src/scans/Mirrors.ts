import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { GitRepository, Refs } from '@plumbline/engine';
import pLimit, { Limit } from 'p-limit';
import { Settings } from '../config/Settings';
import { digestOf } from '../digestOf';
import { GitHosts } from '../forges/GitHosts';
import { getOrMake } from '../getOrMake';
import { findHelm } from '../worker/findHelm';
import type { Mirror } from '../worker/openMirror';
import { requireGit } from './requireGit';

/** Merges leave objects that no ref leads to. So does a force push, and Flux may still be at such a commit. */
const COLLECT = ['-c', 'gc.autoDetach=false', 'gc', '--auto', '--quiet', '--prune=1.week.ago'];

const git = (directory: string, args: string[], signal?: AbortSignal) =>
  promisify(execFile)('git', ['--git-dir', directory, ...args], { maxBuffer: Infinity, signal });

const removeFolder = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** A bare mirror of each repository, in a cache folder. One that is lost is made again. */
export class Mirrors {
  readonly #settings;
  readonly #hosts;
  readonly #queues = new Map<string, Limit>();
  #hasGit = false;

  constructor(settings: Settings, hosts: GitHosts) {
    this.#settings = settings;
    this.#hosts = hosts;
  }

  /** How a worker thread finds the mirror. */
  locate(url: string): Mirror {
    const { limits, helmSeconds: seconds } = this.#settings;
    return { url, directory: this.#folderOf(url), limits, helm: { ...findHelm(), seconds } };
  }

  /** Fetches every branch and tag, and `refs` besides. `authorization` serves where `integrations` have none. */
  async fetch(
    address: string,
    signal: AbortSignal,
    options: { refs?: string[]; authorization?: string } = {},
  ): Promise<Refs> {
    const { url, authorization = options.authorization } = await this.#hosts.remote(address);
    const isConfigured = this.#settings.clusters.some(({ repository }) => repository === address);
    const { seconds, repositoryBytes: bytes } = this.#settings.fetch.limits;
    const mirror = await this.#open(url);
    return this.#inTurn(mirror.directory, signal, async () => {
      await mkdir(this.#settings.mirrorFolder, { recursive: true, mode: 0o700 });
      // Its time is that of its last use, by which `sweepCaches` goes.
      await utimes(mirror.directory, new Date(), new Date()).catch(() => {});
      return mirror.fetch({
        refs: options.refs,
        authorization,
        // A redirect would lead any other repository out of the allow-list.
        followRedirects: isConfigured,
        limits: { bytes, seconds },
        signal,
      });
    });
  }

  /** The refs as they were last fetched. */
  async readRefs(url: string): Promise<Refs> {
    return (await this.#open(url)).refs();
  }

  /** Whether a commit has been fetched, and can be read. */
  async has(url: string, commit: string): Promise<boolean> {
    return (await this.#open(url)).resolve(commit).then(Boolean, () => false);
  }

  /** Lets go of refs, so that git can collect their commits. */
  async deleteRefs(url: string, refs: string[], signal: AbortSignal): Promise<void> {
    const directory = this.#folderOf(url);
    for (const ref of refs) {
      await this.#inTurn(directory, signal, () =>
        git(directory, ['update-ref', '-d', ref]).catch(it => this.#discardAfter(it, directory)),
      );
    }
  }

  /** Packs each mirror that has grown loose, and drops the objects that it no longer needs. Gives the failures. */
  async collectGarbage(signal: AbortSignal): Promise<Error[]> {
    const { mirrorFolder } = this.#settings;
    const failures: Error[] = [];
    const names = existsSync(mirrorFolder) ? await readdir(mirrorFolder) : [];
    for (const name of names.filter(it => !it.endsWith('.draft'))) {
      const directory = join(mirrorFolder, name);
      await this.#inTurn(directory, signal, () =>
        git(directory, COLLECT, signal).catch(error => this.#discardAfter(error, directory)),
      ).catch(error => signal.aborted || failures.push(error));
    }
    return failures;
  }

  /** Deletes a mirror. */
  remove(url: string): Promise<void> {
    return removeFolder(this.#folderOf(url));
  }

  #folderOf(url: string): string {
    return join(this.#settings.mirrorFolder, digestOf(this.#hosts.repositoryOf(url)));
  }

  async #open(url: string): Promise<GitRepository> {
    if (!this.#hasGit) {
      await requireGit();
      this.#hasGit = true;
    }
    return GitRepository.mirror({ url, directory: this.#folderOf(url) });
  }

  /** Where git ran and failed, the mirror is corrupt or left locked, and no fetch need ever notice. */
  async #discardAfter(error: Error & { code?: unknown }, directory: string): Promise<never> {
    if (typeof error.code === 'number') {
      await removeFolder(directory);
    }
    throw error;
  }

  /** One writer at a time, since git fails on a ref that another git has locked. An abort ends the wait too. */
  #inTurn<Result>(directory: string, signal: AbortSignal, write: () => Promise<Result>) {
    const queue = getOrMake(this.#queues, directory, () => pLimit(1));
    return new Promise<Result>((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = () => reject(signal.reason);
      signal.addEventListener('abort', giveUp);
      queue(async () => {
        signal.removeEventListener('abort', giveUp);
        signal.throwIfAborted();
        return write();
      }).then(resolve, reject);
    });
  }
}
