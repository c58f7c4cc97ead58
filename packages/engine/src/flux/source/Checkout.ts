import { posix } from 'node:path';
import { TreeEntry } from '@plumbline/kustomize';
import { Snapshot } from '../../git/Snapshot';
import { Artifact, childPath, isWithin, Provenance, treePath } from './Artifact';

/** A snapshot as `git checkout` leaves it: symlinks and all, or only the `sparse` folders. */
export class Checkout implements Artifact {
  readonly snapshots: readonly Snapshot[];
  readonly sparse: readonly string[];
  #linksByFolder?: Partial<Record<string, string[]>>;

  constructor(
    readonly snapshot: Snapshot,
    sparse: string[] = [],
  ) {
    this.snapshots = [snapshot];
    this.sparse = sparse.length > 0 ? sparse.map(path => treePath(path)) : [''];
  }

  entry(path: string): TreeEntry | undefined {
    const { files, directories, symlinks } = this.snapshot;
    if (directories.has(path)) {
      const isOnTheWay = (directory: string) => isWithin(directory, path);
      return this.covers(path) || this.sparse.some(isOnTheWay) ? { type: 'directory' } : undefined;
    }
    if (!this.covers(path)) {
      return undefined;
    }
    const blob = files.get(path);
    if (blob) {
      return { type: 'file', id: blob.id, size: blob.size };
    }
    return symlinks.has(path) ? { type: 'symlink', target: String(this.read(path)) } : undefined;
  }

  /** Whether a path is in what is checked out. */
  covers(path: string): boolean {
    return this.sparse.some(directory => isWithin(path, directory));
  }

  read(path: string): Buffer {
    return this.snapshot.read(path);
  }

  list(directory: string): string[] {
    const { directories, symlinks } = this.snapshot;
    this.#linksByFolder ??= Object.groupBy(symlinks.keys(), path => treePath(path, '..'));
    const links = (this.#linksByFolder[directory] ?? []).map(path => posix.basename(path));
    return [...(directories.get(directory) ?? []), ...links]
      .filter(name => this.entry(childPath(directory, name)))
      .sort();
  }

  provenanceOf(path: string): Provenance {
    return { snapshot: this.snapshot, path };
  }
}
