import { ExternalError } from '../../ExternalError';
import { matching } from '../../fetch/versions';
import { GitRepository } from '../../git/GitRepository';
import { Snapshot } from '../../git/Snapshot';
import { ProblemError } from '../../ProblemError';
import type { Discovery } from '../discoverOwners';
import { GitRepositorySpec } from '../specs';

const COMMIT = /^([\da-f]{40}|[\da-f]{64})$/i;
/** No ref has these, and git would take some for a pattern. */
const NOT_IN_A_REF = /[\0- ~^:?*[\\]|\.\.|@\{/;

/** The repositories that one cluster reads, and what their refs point to in the render at hand. */
export class Repositories {
  /** `rootBranch` gives the branch that the root's source is declared to follow. */
  constructor(
    private readonly render: Pick<Discovery, 'repository' | 'snapshot' | 'other' | 'remotes'>,
    private readonly rootBranch: () => string | undefined,
  ) {}

  /** What the root's source is, whatever its URL and ref say. */
  get root(): Snapshot {
    return this.render.snapshot;
  }

  /** The repository at a URL, if it needs no fetching. */
  atHand(url: string): GitRepository | undefined {
    return [this.render.repository, this.root.repository].find(it => it.isAt(url));
  }

  async open(url: string): Promise<GitRepository> {
    const opened = this.atHand(url) ?? (await this.render.remotes.repository(url));
    // A fetcher may know more spellings of a repository than its remotes show.
    const known = [this.render.repository, this.root.repository];
    return known.find(({ directory }) => directory === opened.directory) ?? opened;
  }

  async atCommit(repository: GitRepository, commit: string): Promise<Snapshot> {
    const isRoot = repository === this.root.repository && commit === this.root.revision;
    return isRoot ? this.root : repository.snapshot(commit);
  }

  /** What source-controller checks out for a GitRepository's ref. */
  async follow(repository: GitRepository, ref: GitRepositorySpec['ref'] = {}): Promise<Snapshot> {
    if (ref.commit) {
      if (!COMMIT.test(ref.commit)) {
        throw new ProblemError('invalid-spec', 'spec.ref.commit must be the whole id of a commit.');
      }
      return this.atCommit(repository, ref.commit);
    }
    if (ref.name && !ref.name.startsWith('refs/')) {
      const message = 'spec.ref.name is only supported in full, as in refs/heads/main.';
      throw new ProblemError('unsupported', message);
    }
    const tag = !ref.name && ref.semver ? await newestTag(repository, ref.semver) : ref.tag;
    const name =
      ref.name?.replace(/\^\{\}$/, '') ||
      (tag ? `refs/tags/${tag}` : `refs/heads/${ref.branch || 'master'}`);
    return (await this.#atRef(repository, name)) ?? missing(repository, name);
  }

  /** What `git fetch URL REF` gets, as kustomize runs it. Without a ref, that is the default branch. */
  async fetched(repository: GitRepository, ref = 'HEAD'): Promise<Snapshot> {
    if (COMMIT.test(ref)) {
      return this.atCommit(repository, ref);
    }
    if (ref === 'HEAD') {
      return this.follow(repository, { branch: await repository.defaultBranch() });
    }
    const inRefs = ['refs/', 'refs/tags/', 'refs/heads/'].map(folder => folder + ref);
    for (const name of ref.startsWith('refs/') ? [ref] : inRefs) {
      const snapshot = await this.#atRef(repository, name);
      if (snapshot) {
        return snapshot;
      }
    }
    return missing(repository, ref);
  }

  async #atRef(repository: GitRepository, name: string): Promise<Snapshot | undefined> {
    const { other } = this.render;
    const branch = /^refs\/heads\/(.*)/s.exec(name)?.[1];
    if (branch && repository === other?.repository && branch === other.branch) {
      return other;
    }
    if (branch && repository === this.root.repository && (await this.#isRendered(branch))) {
      return this.root;
    }
    if (NOT_IN_A_REF.test(name)) {
      return undefined;
    }
    const commit = await repository.commitAt(
      branch ? [`refs/remotes/origin/${branch}`, name] : [name],
    );
    if (!commit) {
      return undefined;
    }
    return repository.snapshot(commit, { branch });
  }

  async #isRendered(branch: string): Promise<boolean> {
    const known = [this.root.branch, this.rootBranch()].filter(Boolean);
    return known.length > 0
      ? known.includes(branch)
      : branch === (await this.root.repository.defaultBranch());
  }
}

/** Of tags that differ only in build metadata, Flux takes that of the newest commit. */
async function newestTag(repository: GitRepository, range: string): Promise<string> {
  const [tag] = matching(await repository.tags(), range, { strict: true });
  if (tag === undefined) {
    throw new ProblemError(
      'revision-missing',
      `This copy of ${repository.url} has no tag in the range "${range}". Correct the range, or fetch the tags first.`,
    );
  }
  return tag;
}

function missing({ url }: GitRepository, name: string): never {
  if (/^refs\/(?!heads\/|tags\/)/.test(name)) {
    const message = `This copy of ${url} lacks ${name}, since only branches and tags are fetched.`;
    throw new ExternalError('external-source', message);
  }
  throw new ProblemError(
    'revision-missing',
    `This copy of ${url} has no commit "${name}". Check the name, or fetch it first.`,
  );
}
