import { execFile } from 'node:child_process';
import { mkdir, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { GitRepository } from '@plumbline/engine';
import pLimit, { Limit } from 'p-limit';
import { Settings } from '../config/Settings';
import { digestOf } from '../digestOf';
import { GitHosts } from '../forges/GitHosts';
import { findHelm } from '../worker/findHelm';
import type { Mirror } from '../worker/openMirror';

/** The commits that the refs of a mirror point to. */
export type Refs = {
  defaultBranch: string;
  /** By short name, as are the tags. */
  branches: Map<string, string>;
  tags: Map<string, string>;
  /** The heads of pull requests that had to be fetched on their own, by full name. */
  heads: Map<string, string>;
};

const git = ({ directory }: GitRepository, ...args: string[]) =>
  promisify(execFile)('git', ['--git-dir', directory, ...args], { maxBuffer: Infinity });

async function listRefs(repository: GitRepository): Promise<Refs> {
  const format = '--format=%(refname) %(objectname) %(*objectname)';
  const { stdout } = await git(repository, 'for-each-ref', format);
  const all = [...stdout.matchAll(/^(\S+) (\w+) (\w*)$/gm)];
  const matching = (pattern: RegExp) =>
    new Map(
      all.flatMap(([, ref, id, tagged]) => {
        const name = pattern.exec(ref)?.[1];
        return name ? [[name, tagged || id] as const] : [];
      }),
    );
  return {
    defaultBranch: await repository.defaultBranch(),
    branches: matching(/^refs\/heads\/(.+)/),
    tags: matching(/^refs\/tags\/(.+)/),
    heads: matching(/^(refs\/(pull|merge-requests)\/.+)/),
  };
}

/** A bare mirror of each repository, in a cache folder. One that is lost is made again. */
export class Mirrors {
  readonly #settings;
  readonly #hosts;
  readonly #queues = new Map<string, Limit>();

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
  ): Promise<void> {
    const { url, authorization = options.authorization } = await this.#hosts.remote(address);
    const isConfigured = this.#settings.clusters.some(({ repository }) => repository === address);
    await this.#inTurn(url, async repository => {
      // A redirect would lead any other repository out of the allow-list.
      await git(repository, 'config', 'http.followRedirects', isConfigured ? 'initial' : 'false');
      // Its time is that of its last use, by which `sweepCaches` goes.
      await utimes(repository.directory, new Date(), new Date());
      await repository.fetch({ refs: options.refs, signal, authorization });
    });
  }

  /** The refs as they were last fetched. */
  readRefs(url: string): Promise<Refs> {
    return this.#inTurn(url, listRefs);
  }

  /** Whether a commit has been fetched. */
  async has(url: string, commit: string): Promise<boolean> {
    return Boolean(await this.#inTurn(url, repository => repository.resolve(commit)));
  }

  /** Lets go of refs, so that git can collect their commits. */
  async deleteRefs(url: string, refs: string[]): Promise<void> {
    for (const ref of refs) {
      await this.#inTurn(url, repository => git(repository, 'update-ref', '-d', ref));
    }
  }

  /** Deletes a mirror. */
  remove(url: string): Promise<void> {
    return rm(this.#folderOf(url), { recursive: true, force: true, maxRetries: 3 });
  }

  #folderOf(url: string): string {
    return join(this.#settings.mirrorFolder, digestOf(this.#hosts.repositoryOf(url)));
  }

  /** One use at a time, since git fails on a ref that another git has locked. */
  #inTurn<Result>(
    url: string,
    use: (repository: GitRepository) => Promise<Result>,
  ): Promise<Result> {
    const directory = this.#folderOf(url);
    const queue = this.#queues.get(directory) ?? pLimit(1);
    this.#queues.set(directory, queue);
    return queue(async () => {
      await mkdir(this.#settings.mirrorFolder, { recursive: true, mode: 0o700 });
      return use(await GitRepository.mirror({ url, directory }));
    });
  }
}
