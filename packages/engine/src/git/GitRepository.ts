import { realpathSync } from 'node:fs';
import { resolve as resolvePath } from 'node:path';
import { ProblemError } from '../ProblemError';
import { commitWorkingTree } from './commitWorkingTree';
import { fetchMirror, FetchOptions } from './fetchMirror';
import { GitCommand } from './GitCommand';
import { findFork, Merge, mergeFork } from './merge';
import { MirrorCommand } from './MirrorCommand';
import { RefListing, Refs, REMOTE_HEAD } from './RefListing';
import { REMOTE_KEYS, remotesIn } from './remotesIn';
import { repositoryKey, withoutCredentials } from './remoteUrl';
import { rowsOf } from './rowsOf';
import { Scratch } from './Scratch';
import { Snapshot, SnapshotLabel } from './Snapshot';
import { Snapshots } from './Snapshots';

/** A clone on someone's machine, which is never written to, or a bare mirror of our own. */
export class GitRepository {
  /** Its remote's URL, or its folder when it has no remote. Safe to show. */
  readonly url: string;
  readonly #git: GitCommand;
  readonly #remotes: string[];
  readonly #mirror?: { authorization?: string };
  readonly #scratch: Scratch;
  #snapshots: Snapshots;

  private constructor(git: GitCommand, remotes: string[], mirror?: { authorization?: string }) {
    this.url = withoutCredentials(remotes[0] ?? git.directory);
    this.#git = git;
    this.#remotes = remotes;
    this.#snapshots = new Snapshots(this, git);
    this.#scratch = new Scratch(git);
    this.#mirror = mirror;
  }

  /** Opens the clone that holds `directory`. Call {@link GitRepository.close} after use. */
  static async open(directory: string): Promise<GitRepository> {
    const git = new GitCommand(resolvePath(directory));
    const [found, config = ''] = await Promise.all([
      git.attempt(['rev-parse', '--show-cdup']),
      git.ask(['config', '--get-regexp', REMOTE_KEYS]),
    ]);
    if (found.status !== 0) {
      throw new ProblemError(
        'not-a-repository',
        `Cannot open ${git.directory} as a Git repository: ${found.stderr.trim()}`,
      );
    }
    const top = resolvePath(realpathSync.native(git.directory), found.stdout.trim());
    return new GitRepository(new GitCommand(top), remotesIn(config));
  }

  /**
   * Opens a bare mirror, which the first `fetch` makes, in a folder of its own. `authorization` is an HTTP header's value.
   * @internal
   */
  static async mirror(options: {
    url: string;
    directory: string;
    authorization?: string;
  }): Promise<GitRepository> {
    const git = new MirrorCommand(options.directory);
    const mirror = new GitRepository(git, [options.url], { authorization: options.authorization });
    git.onLoss = () => (mirror.#snapshots = new Snapshots(mirror, git));
    return mirror;
  }

  /** The top of the working tree, or the folder of a bare repository. */
  get directory(): string {
    return this.#git.directory;
  }

  /**
   * Brings a mirror up to date: every branch and tag, and `refs` besides. One that is damaged is made anew.
   * @internal
   */
  async fetch(options: FetchOptions = {}): Promise<Refs> {
    if (!this.#mirror) {
      throw new Error(`${this.directory} is a clone, which is never written to`);
    }
    const { authorization = this.#mirror.authorization } = options;
    return this.#refsIn(
      await fetchMirror(this.directory, this.#remotes[0], { ...options, authorization }),
    );
  }

  /**
   * The refs of a mirror, as they were last fetched.
   * @internal
   */
  async refs(): Promise<Refs> {
    return this.#refsIn(await RefListing.read(this.#git));
  }

  /**
   * Whether a URL names this repository, in any spelling.
   * @internal
   */
  isAt(url: string): boolean {
    return this.#remotes.some(remote => repositoryKey(remote) === repositoryKey(url));
  }

  /** The remote's default branch; in a clone that does not know it, `main`, `master` or the current branch. */
  async defaultBranch(): Promise<string> {
    const known = await this.#git.ask(['symbolic-ref', '--quiet', REMOTE_HEAD]);
    const usual =
      known ??
      (await this.#git.ask([
        'for-each-ref',
        '--count=1',
        '--format=%(refname)',
        'refs/heads/main',
        'refs/heads/master',
      ]));
    const ref = usual || (await this.#git.ask(['symbolic-ref', '--quiet', 'HEAD'])) || 'main';
    return ref.replace(/^refs\/(heads|remotes\/origin)\//, '');
  }

  /**
   * The branch that a revision spells out, here or on a remote: `main` for `origin/main`, but none for `HEAD`.
   * @internal
   */
  async branchNamedBy(revision: string): Promise<string | undefined> {
    const args = ['rev-parse', '--verify', '--symbolic-full-name', '--end-of-options', revision];
    const branch = /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/s.exec(
      (await this.#git.ask(args)) ?? '',
    )?.[1];
    return branch && revision.endsWith(branch) ? branch : undefined;
  }

  /**
   * The commit that a revision names, if it names one.
   * @internal
   */
  resolve(revision: string): Promise<string | undefined> {
    return this.#git.ask([
      'rev-parse',
      '--quiet',
      '--verify',
      '--end-of-options',
      `${revision}^{commit}`,
    ]);
  }

  /**
   * What the first of these refs that exists leads to. Each is given in full, and unlike a revision stands for no other.
   * @internal
   */
  async commitAt(refs: string[]): Promise<string | undefined> {
    const format = '--format=%(refname) %(objectname) %(*objectname)';
    const rows = rowsOf(await this.#git.run(['for-each-ref', format, '--', ...refs]), ' ');
    const commits = new Map(rows.map(([name, id, tagged]) => [name, tagged || id]));
    return refs.map(ref => commits.get(ref)).find(Boolean);
  }

  /**
   * The names of the tags, that of the newest commit first.
   * @internal
   */
  async tags(): Promise<string[]> {
    const format = '--format=%(committerdate:unix)%(*committerdate:unix) %(refname:strip=2)';
    const lines = await this.#git.run(['for-each-ref', format, 'refs/tags']);
    return rowsOf(lines, ' ')
      .filter(([date]) => date)
      .sort(([a], [b]) => Number(b) - Number(a))
      .map(([, name]) => name);
  }

  /**
   * The branches, remote branches and tags, as one would type them.
   * @internal
   */
  async refNames(): Promise<string[]> {
    const refs = ['refs/heads', 'refs/remotes', 'refs/tags'];
    const names = await this.#git.run(['for-each-ref', '--format=%(refname:strip=2)', ...refs]);
    return names.split('\n').filter(Boolean);
  }

  /**
   * The settings in a blob that has the syntax of Git's config, such as `.gitmodules`.
   * @internal
   */
  async settingsIn(blob: string): Promise<Map<string, string>> {
    const args = ['config', '--no-includes', '--null', '--list', '--blob', blob];
    const { stdout } = await this.#git.attempt(args);
    const settings = stdout.matchAll(/([^\n\0]*)\n([^\0]*)\0/g);
    return new Map([...settings].map(([, key, value]) => [key, value]));
  }

  /**
   * The commit that a revision names. Fails with `revision-missing`.
   * @internal
   */
  async commitOf(revision: string): Promise<string> {
    const commit = await this.resolve(revision);
    if (!commit) {
      throw new ProblemError(
        'revision-missing',
        `${this.#mirror ? `This copy of ${this.url}` : 'This clone'} has no commit "${revision}". Check the name, or fetch it first.`,
      );
    }
    return commit;
  }

  /** The files at a commit. `branch` says which branch they stand for. */
  async snapshot(revision: string, { branch }: { branch?: string } = {}): Promise<Snapshot> {
    const seen = this.#snapshots.known(revision, { revision, branch });
    if (seen) {
      return seen;
    }
    const commit = await this.commitOf(revision);
    return this.snapshotOfTree(commit, { revision: commit, branch });
  }

  /**
   * The files of a tree or commit that the forge does not have: a merge, or the working tree.
   * @internal
   */
  async snapshotOfTree(id: string, label: SnapshotLabel = {}): Promise<Snapshot> {
    return this.#snapshots.of(id, label);
  }

  /**
   * A commit of what `git add --all` would stage, on top of HEAD. No ref points to it.
   * @internal
   */
  async commitWorkingTree(): Promise<string> {
    return commitWorkingTree(this.#git, await this.resolve('HEAD'), await this.#scratch.open());
  }

  /**
   * Whether one commit is in the history of another. A commit that the repository lacks is in none.
   * @internal
   */
  async precedes(earlier: string, later: string): Promise<boolean> {
    const args = ['merge-base', '--is-ancestor', '--end-of-options', earlier, later];
    return (await this.#git.attempt(args)).status === 0;
  }

  /**
   * How many commits are in the history of `later` and not of `earlier`, if the repository has both.
   * @internal
   */
  async commitsBetween(earlier: string, later: string): Promise<number | undefined> {
    const range = `${earlier}..${later}`;
    const count = await this.#git.ask(['rev-list', '--count', '--end-of-options', range, '--']);
    return count === undefined ? undefined : Number(count);
  }

  /**
   * Merges one revision into another, without a checkout. Fails with `revision-missing`.
   * @internal
   */
  async merge(into: string, from: string): Promise<Merge> {
    const fork = await findFork(this.#git, [into, from], revision => this.commitOf(revision));
    if (fork.mergeBase === fork.base) {
      return { ...fork, tree: fork.head };
    }
    if (!this.#mirror) {
      await this.#scratch.open();
    }
    return mergeFork(this.#git, fork);
  }

  /** Removes what merges and working-tree commits left in the temporary folder. */
  close(): void {
    this.#scratch.remove();
  }

  async #refsIn({ remoteHead, commits }: RefListing): Promise<Refs> {
    const defaultBranch = remoteHead?.replace('refs/heads/', '') ?? (await this.defaultBranch());
    return { defaultBranch, ...commits };
  }
}
