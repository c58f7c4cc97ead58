import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import semver from 'semver';
import { gitEnvironment } from '../git/gitEnvironment';
import { run } from '../process/run';
import { markSourceReady } from './fluxStatus';
import { Kubectl, KubernetesObject } from './Kubectl';

/** How a Flux object names its source. */
export type SourceRef = { kind: string; name: string; namespace?: string };

type Ref = Partial<Record<'commit' | 'name' | 'semver' | 'tag' | 'branch' | 'digest', string>>;

/** A GitRepository, an OCIRepository or a HelmRepository. */
type Source = KubernetesObject & { spec: { url: string; ref?: Ref } };

/** A source's files, and its revision as Flux writes it. */
export type Artifact = { folder: string; revision: string; originRevision?: string };

/** Where the repositories are. */
type Repositories = {
  repository: { path: string };
  branch: string;
  others: Record<string, { path: string }>;
};

/** The sandbox fetches from nowhere else. */
export function isOnLoopback(url: string): boolean {
  return ['127.0.0.1', 'localhost', '[::1]'].includes(URL.parse(url)?.hostname ?? '');
}

/** Plays source-controller for one reconciliation. */
export class Artifacts {
  private readonly artifacts = new Map<string, Promise<Artifact>>();

  constructor(
    private readonly kubectl: Kubectl,
    private readonly folder: string,
    private readonly repositories: Repositories,
  ) {}

  /** An empty folder that lasts as long as the reconciliation. */
  newFolder(): string {
    return mkdtempSync(join(this.folder, 'source-'));
  }

  find<Found = Source>({ kind, ...name }: SourceRef): Promise<Found | undefined> {
    return this.kubectl.find(`${kind}.source.toolkit.fluxcd.io`, name);
  }

  /** The root's source, and any that the sandbox cannot follow, is the repository at the branch to reconcile. */
  of(ref: Required<SourceRef>): Promise<Artifact> {
    const key = [ref.kind, ref.namespace, ref.name].join('/');
    if (!this.artifacts.has(key)) {
      this.artifacts.set(key, this.fetch(ref, key === 'GitRepository/flux-system/flux-system'));
    }
    return this.artifacts.get(key)!;
  }

  /** The tag and digest that an OCIRepository selects. */
  async select({ spec: { url, ref = {} } }: Source) {
    const table = await this.flux('list', 'artifacts', url);
    const all = [...table.matchAll(/^\S+:(\S+)\s+(sha256:\w+)(?:[ \t]+\S+[ \t]+(\S+))?/gm)].map(
      ([, tag, digest, origin]) => ({ tag, digest, origin }),
    );
    const tags = all.map(it => it.tag);
    const tag = ref.semver ? semver.maxSatisfying(tags, ref.semver) : (ref.tag ?? 'latest');
    const found = all.find(it => (ref.digest ? it.digest === ref.digest : it.tag === tag));
    if (!found) {
      throw new Error(`${url} has nothing for ${JSON.stringify(ref)}`);
    }
    return { ...found, revision: ref.digest ?? `${found.tag}@${found.digest}` };
  }

  private async fetch(ref: SourceRef, isRoot: boolean): Promise<Artifact> {
    const { repository, branch, others } = this.repositories;
    const source = /^(Git|OCI)Repository$/.test(ref.kind) ? await this.find(ref) : undefined;
    if (!source || (ref.kind === 'OCIRepository' && !isOnLoopback(source.spec.url))) {
      return this.checkOut(repository.path, { branch });
    }
    const { url, ref: wanted = {} } = source.spec;
    const artifact =
      ref.kind === 'OCIRepository'
        ? await this.pull(source)
        : await this.checkOut((others[url] ?? repository).path, isRoot ? { branch } : wanted);
    await markSourceReady(this.kubectl, source, artifact.revision);
    return artifact;
  }

  /** flux writes into the folder that it builds, so each source gets a checkout of its own. */
  private async checkOut(path: string, ref: Ref): Promise<Artifact> {
    const folder = this.newFolder();
    const git = async (...args: string[]) =>
      (await run('git', args, { cwd: folder, env: gitEnvironment() })).trim();
    await git('clone', '--mirror', '--', path, '.git');
    await git('config', 'core.bare', 'false');
    const tag = ref.semver
      ? String(semver.maxSatisfying((await git('tag')).split('\n'), ref.semver))
      : ref.tag;
    const name = ref.commit ? ref.branch : (ref.name ?? tag ?? ref.branch ?? 'master');
    const commit = await git('rev-parse', '--verify', `${ref.commit ?? name}^{commit}`);
    await git('checkout', '--force', '--detach', commit);
    return { folder, revision: `${name ? `${name}@` : ''}sha1:${commit}` };
  }

  private async pull(source: Source): Promise<Artifact> {
    const { digest, revision, origin } = await this.select(source);
    const folder = this.newFolder();
    await this.flux('pull', 'artifact', `${source.spec.url}@${digest}`, `--output=${folder}`);
    return { folder, revision, originRevision: origin };
  }

  private flux(...args: string[]): Promise<string> {
    return run('flux', [...args, '--insecure-registry'], { env: this.kubectl.env });
  }
}
