import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { ProblemError } from '../ProblemError';
import { BoundedCommand } from './BoundedCommand';
import { configEnv, GitCommand } from './GitCommand';

/** Where a mirror notes the remote's default branch. It is where a clone does. */
export const REMOTE_HEAD = 'refs/remotes/origin/HEAD';

/** The failures of a fetch that a new mirror would meet too. Any other is taken for the mirror's. */
const NOT_THE_MIRROR =
  /larger than|No space left|quota exceeded|unable to access|RPC failed|early EOF|remote: |read from remote/;

/** How to fetch into a mirror. */
export interface FetchOptions {
  /** Beside every branch and tag. */
  refs?: string[];
  authorization?: string;
  followRedirects?: boolean;
  signal?: AbortSignal;
  /** What one fetch may download, and how long the remote may take to list its refs. The caller then runs `git gc`. */
  limits?: { bytes: number; seconds: number };
}

type Job = Pick<FetchOptions, 'signal' | 'limits'> & { url: string; env: Record<string, string> };

const isMirror = (directory: string) => existsSync(join(directory, 'HEAD'));

function gitIn(directory: string, { limits }: Job, repository = directory): GitCommand {
  const git = limits ? new BoundedCommand(directory, limits.bytes) : new GitCommand(directory);
  git.setEnv({ GIT_DIR: repository });
  return git;
}

/** Outside the mirror, so that a failure is the remote's. */
async function listRemote(folder: string, job: Job): Promise<string> {
  const { url, env, limits } = job;
  const deadline = limits && AbortSignal.timeout(Math.ceil(limits.seconds * 1000));
  const signal = AbortSignal.any([job.signal ?? [], deadline ?? []].flat());
  try {
    const args = ['ls-remote', '--symref', '--', url];
    return await gitIn(folder, job, devNull).run(args, { env, signal });
  } catch (error) {
    throw deadline?.aborted
      ? new ProblemError('git-failed', `The Git server gave no answer in ${limits!.seconds} s.`)
      : error;
  }
}

async function fetchInto(directory: string, job: Job, refs: string[], head?: string) {
  const { url, env, limits, signal } = job;
  const git = gitIn(directory, job);
  const input = ['refs/heads/*', 'refs/tags/*', ...refs].map(ref => `+${ref}:${ref}\n`).join('');
  const flags = ['--quiet', '--prune', '--no-write-fetch-head', '--stdin'];
  // A repack may well be larger than any one fetch.
  const upkeep = limits ? ['--no-auto-maintenance'] : [];
  try {
    await git.run(['fetch', ...flags, ...upkeep, '--', url], { env, input, signal });
  } catch (error) {
    await removePartialPacks(directory);
    if (limits && (error as Error).message.includes('File too large')) {
      const message = `The fetch is larger than ${limits.bytes} bytes, or than the files that this process may write.`;
      throw new ProblemError('limit-exceeded', message);
    }
    throw error;
  }
  if (head) {
    await git.run(['symbolic-ref', REMOTE_HEAD, head]);
  }
}

/** Git leaves them for two weeks, and each failed scan would add one. */
async function removePartialPacks(directory: string): Promise<void> {
  const folder = join(directory, 'objects', 'pack');
  const names = (await readdir(folder).catch(() => [])).filter(name => name.startsWith('tmp_'));
  await Promise.all(names.map(name => rm(join(folder, name), { force: true })));
}

/** No reader sees an empty mirror, and the old one serves until the new one is whole. */
async function makeAnew(directory: string, fill: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${directory}.${randomUUID()}.draft`;
  try {
    await mkdir(draft);
    const git = new GitCommand(draft);
    git.setEnv({ GIT_DIR: draft });
    await git.run(['init', '--bare', '--quiet', '--template=']);
    await fill(draft);
    await rm(directory, { recursive: true, force: true, maxRetries: 3 });
    // Another process that shares the folder may have been quicker.
    await rename(draft, directory).catch(error => isMirror(directory) || Promise.reject(error));
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Whether a fetch would change nothing. It reads the object of each ref, so a mirror that has lost one is not. */
async function isCurrent(directory: string, advertised: string, refs: string[], head?: string) {
  const git = new GitCommand(directory);
  git.setEnv({ GIT_DIR: directory });
  const format = '--format=%(objectname)\t%(refname)\t%(symref)\t%(objecttype)';
  const { status, stdout, stderr } = await git.attempt(['for-each-ref', format]);
  const fetchedOf = (listing: string) =>
    [...listing.matchAll(/^\w+\t(refs\/[^\s^]+)(?=\t|$)/gm)]
      .filter(([, ref]) => /^refs\/(heads|tags)\//.test(ref) || refs.includes(ref))
      .map(([line]) => line)
      .sort()
      .join('\n');
  return (
    status === 0 &&
    stderr === '' &&
    fetchedOf(stdout) === fetchedOf(advertised) &&
    (!head || stdout.includes(`\t${REMOTE_HEAD}\t${head}\t`))
  );
}

/** Brings the mirror in a folder up to date. One that is absent, corrupt or left locked is made anew. */
export async function fetchMirror(directory: string, url: string, options: FetchOptions) {
  const { refs = [], authorization, limits, signal } = options;
  // After a redirect, git sends its extra headers to the new host.
  const follows = !authorization && options.followRedirects !== false;
  const env = configEnv({
    ...(authorization && { 'http.extraHeader': `Authorization: ${authorization}` }),
    ...(!follows && { 'http.followRedirects': 'false' }),
    // All that it downloads is then one file, which the limit bounds.
    ...(limits && { 'fetch.unpackLimit': '1' }),
  });
  const job = { url, env, limits, signal };
  await mkdir(dirname(directory), { recursive: true });
  const advertised = await listRemote(dirname(directory), job);
  // One ref that the remote lacks, such as that of a pull request opened just now, would fail the whole fetch.
  const present = refs.filter(ref => advertised.includes(`\t${ref}\n`));
  const head = /^ref: (\S+)\tHEAD$/m.exec(advertised)?.[1];
  const fill = (folder: string) => fetchInto(folder, job, present, head);

  if (isMirror(directory)) {
    try {
      if (!(await isCurrent(directory, advertised, present, head))) {
        await fill(directory);
      }
      return;
    } catch (error) {
      if (signal?.aborted || NOT_THE_MIRROR.test((error as Error).message)) {
        throw error;
      }
    }
  }
  await makeAnew(directory, fill);
}
