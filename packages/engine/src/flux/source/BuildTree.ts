import { hash } from 'node:crypto';
import { Remote, TreeEntry } from '@plumbline/kustomize';
import { Snapshot } from '../../git/Snapshot';
import { ProblemError } from '../../ProblemError';
import { Artifact, ArtifactVersion, Provenance, treePath } from './Artifact';
import { Mounted, RemoteBases } from './RemoteBases';

const MAX_REMOTES = 100;

/** Ends a build that names a remote which is not loaded yet. Builds cannot wait, so it is run again. */
export class RemoteWanted extends Error {
  constructor(readonly remote: Remote) {
    super('A build names a remote that is not loaded');
  }
}

const pathOf = (remote: Remote) => `\0${hash('sha1', JSON.stringify(remote))}`;

/** All that one owner's build can see: its source's artifact and, beside that, the remotes that it has named. */
export class BuildTree implements Artifact {
  readonly snapshot?: Snapshot;
  readonly digest?: string;
  readonly #remotes = new Map<string, Mounted | ProblemError>();

  /** `own` is the URL of the renderer's repository. */
  constructor(
    private readonly artifact: Artifact,
    private readonly bases: RemoteBases,
    readonly own: string,
  ) {
    ({ snapshot: this.snapshot, digest: this.digest } = artifact);
  }

  get snapshots(): Snapshot[] {
    const mounted = [...this.#remotes.values()].flatMap(it =>
      it instanceof ProblemError ? [] : it.artifact.snapshots,
    );
    return [...new Set([...this.artifact.snapshots, ...mounted])];
  }

  get version(): ArtifactVersion | undefined {
    return this.hasRemotes ? undefined : this.artifact.version;
  }

  get hasRemotes(): boolean {
    return this.#remotes.size > 0;
  }

  async load(remote: Remote): Promise<void> {
    const path = pathOf(remote);
    if (!this.#remotes.has(path)) {
      const message = `A build may name ${MAX_REMOTES} remote bases and files.`;
      const isAllowed = this.#remotes.size < MAX_REMOTES;
      this.#remotes.set(
        path,
        isAllowed ? await this.bases.load(remote) : new ProblemError('limit-exceeded', message),
      );
    }
  }

  /** Why a remote that was loaded is not there. */
  failureOf(remote: Remote): ProblemError | undefined {
    const loaded = this.#remotes.get(pathOf(remote));
    return loaded instanceof ProblemError ? loaded : undefined;
  }

  mount(remote: Remote): string {
    if (!this.#remotes.has(pathOf(remote))) {
      throw new RemoteWanted(remote);
    }
    return pathOf(remote);
  }

  entry(path: string): TreeEntry | undefined {
    const found = this.#find(path);
    return found?.artifact.entry(found.path);
  }

  read(path: string): Uint8Array {
    const found = this.#find(path)!;
    return found.artifact.read(found.path);
  }

  list(directory: string): string[] {
    const found = this.#find(directory);
    return found?.artifact.list(found.path) ?? [];
  }

  provenanceOf(path: string): Provenance {
    const found = this.#find(path);
    return found?.artifact.provenanceOf(found.path) ?? { address: 'a remote', path: '' };
  }

  #find(path: string): Mounted | undefined {
    if (!path.startsWith('\0')) {
      return { artifact: this.artifact, path };
    }
    const [top, ...rest] = path.split('/');
    const loaded = this.#remotes.get(top);
    return loaded && !(loaded instanceof ProblemError)
      ? { artifact: loaded.artifact, path: treePath(loaded.path, ...rest) }
      : undefined;
  }
}
