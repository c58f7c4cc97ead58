import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ProblemError } from '../ProblemError';
import { BoundedCommand } from './BoundedCommand';
import { configEnv, GitCommand } from './GitCommand';
import { RefListing, REMOTE_HEAD } from './RefListing';
import { rowsOf } from './rowsOf';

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

type Job = Pick<FetchOptions, 'signal' | 'limits'> & {
  url: string;
  settings: Record<string, string>;
};

/** What a remote advertises: the object of each ref, and the branch of its `HEAD`. */
type Remote = { objects: Map<string, string>; head?: string };

const isMirror = (directory: string) => existsSync(join(directory, 'HEAD'));

function gitIn(directory: string, limits?: Job['limits'], repository = directory): GitCommand {
  const git = limits ? new BoundedCommand(directory, limits.bytes) : new GitCommand(directory);
  git.setEnv({ GIT_DIR: repository });
  return git;
}

/** Outside the mirror, so that a failure is the remote's. */
async function listRemote(folder: string, job: Job): Promise<Remote> {
  const { url, settings, limits } = job;
  const deadline = limits && AbortSignal.timeout(Math.ceil(limits.seconds * 1000));
  const signal = AbortSignal.any([job.signal ?? [], deadline ?? []].flat());
  // Version 2 takes a second request, and cannot be told to leave out any ref without leaving out `HEAD`.
  const env = configEnv({ ...settings, 'protocol.version': '0' });
  try {
    const args = ['ls-remote', '--symref', '--', url];
    const output = await gitIn(folder, limits, devNull).run(args, { env, signal });
    const rows = rowsOf(output, '\t');
    const refs = rows.filter(([id, name]) => /^\w+$/.test(id) && /^refs\/[^^]+$/.test(name));
    const head = rows.find(([target, name]) => name === 'HEAD' && target.startsWith('ref: '));
    return {
      objects: new Map(refs.map(([id, name]) => [name, id])),
      head: head?.[0].slice('ref: '.length),
    };
  } catch (error) {
    throw deadline?.aborted
      ? new ProblemError('git-failed', `The Git server gave no answer in ${limits!.seconds} s.`)
      : error;
  }
}

async function fetchInto(directory: string, job: Job, refs: string[], head?: string) {
  const { url, settings, limits, signal } = job;
  const git = gitIn(directory, limits);
  const env = configEnv(settings);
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
  const listing = await RefListing.read(git);
  if (!head || listing.remoteHead === head) {
    return listing;
  }
  await git.run(['symbolic-ref', REMOTE_HEAD, head]);
  return RefListing.read(git);
}

/** Git leaves them for two weeks, and each failed scan would add one. */
async function removePartialPacks(directory: string): Promise<void> {
  const folder = join(directory, 'objects', 'pack');
  const names = (await readdir(folder).catch(() => [])).filter(name => name.startsWith('tmp_'));
  await Promise.all(names.map(name => rm(join(folder, name), { force: true })));
}

/** No reader sees an empty mirror, and the old one serves until the new one is whole. */
async function makeAnew(directory: string, fill: (draft: string) => Promise<RefListing>) {
  const draft = `${directory}.${randomUUID()}.draft`;
  try {
    await mkdir(draft);
    await gitIn(draft).run(['init', '--bare', '--quiet', '--template=']);
    const listing = await fill(draft);
    await rm(directory, { recursive: true, force: true, maxRetries: 3 });
    // Another process that shares the folder may have been quicker, and may have found other refs.
    return await rename(draft, directory).then(
      () => listing,
      error => (isMirror(directory) ? RefListing.read(gitIn(directory)) : Promise.reject(error)),
    );
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Whether a fetch would change nothing. */
function isCurrent(local: RefListing, { objects, head }: Remote, refs: string[]): boolean {
  const fetchedOf = (all: Map<string, string>) =>
    new Map([...all].filter(([name]) => /^refs\/(heads|tags)\//.test(name) || refs.includes(name)));
  return (
    local.isSound &&
    isDeepStrictEqual(fetchedOf(local.objects), fetchedOf(objects)) &&
    (!head || local.remoteHead === head)
  );
}

/** Brings the mirror in a folder up to date, and lists it. One that is absent, corrupt or left locked is made anew. */
export async function fetchMirror(
  directory: string,
  url: string,
  options: FetchOptions,
): Promise<RefListing> {
  const { refs = [], authorization, limits, signal } = options;
  // After a redirect, git sends its extra headers to the new host.
  const follows = !authorization && options.followRedirects !== false;
  const settings = {
    ...(authorization && { 'http.extraHeader': `Authorization: ${authorization}` }),
    ...(!follows && { 'http.followRedirects': 'false' }),
    // All that it downloads is then one file, which the limit bounds.
    ...(limits && { 'fetch.unpackLimit': '1' }),
  };
  const job = { url, settings, limits, signal };
  await mkdir(dirname(directory), { recursive: true });
  const [remote, local] = await Promise.all([
    listRemote(dirname(directory), job),
    isMirror(directory) ? RefListing.read(gitIn(directory)).catch(() => undefined) : undefined,
  ]);
  // One ref that the remote lacks, such as that of a pull request opened just now, would fail the whole fetch.
  const present = refs.filter(ref => remote.objects.has(ref));
  const fill = (folder: string) => fetchInto(folder, job, present, remote.head);

  if (isMirror(directory)) {
    try {
      return local && isCurrent(local, remote, present) ? local : await fill(directory);
    } catch (error) {
      if (signal?.aborted || NOT_THE_MIRROR.test((error as Error).message)) {
        throw error;
      }
    }
  }
  return makeAnew(directory, fill);
}
