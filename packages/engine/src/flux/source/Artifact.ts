import { posix } from 'node:path';
import { FileTree } from '@plumbline/kustomize';
import { Snapshot } from '../../git/Snapshot';

/** No step of it starts with a dot, or is empty. */
const PLAIN_PATH = /^(?:\.\/)?((?!.*\/[./])\w[\w./-]*(?<!\/))$/;

/**
 * Where a file comes from: a path in a Git tree, or in something that is not in Git, whose `address` is safe to show.
 * That may be `madeOf` other files, as an archive's content or the result of a merge is.
 */
export type Provenance =
  | { snapshot: Snapshot; address?: undefined; path: string }
  | { snapshot?: undefined; address: string; path: string; madeOf?: Provenance[] };

/** Names the content of an artifact: those with the same `id` give the same answers. */
export interface ArtifactVersion {
  id: string;
  /** Another version, and every path at which an entry or a folder's list may differ from it. */
  delta?: { from: string; paths: ReadonlySet<string> };
}

/** The files that a Flux source hands to its Kustomizations. */
export interface Artifact extends FileTree {
  /** The Git tree that gives it its revision. What is pulled from a registry has none. */
  readonly snapshot?: Snapshot;
  /** The digest of what is pulled from a registry. */
  readonly digest?: string;
  /** Only one whose files are at the same paths in its snapshot has one. */
  readonly version?: ArtifactVersion;
  /** Every Git tree that it may have files of. */
  readonly snapshots: readonly Snapshot[];
  /** The names in a folder, sorted. */
  list(directory: string): string[];
  /** Where the file at this path comes from. Of anything else, where it would be. */
  provenanceOf(path: string): Provenance;
}

/** Every path below a folder, each folder before what is in it. */
export function pathsBelow(artifact: Artifact, directory: string): string[] {
  return artifact.list(directory).flatMap(name => {
    const path = childPath(directory, name);
    return artifact.entry(path)?.type === 'directory'
      ? [path, ...pathsBelow(artifact, path)]
      : path;
  });
}

/** A file's name for messages: its path in the repository at `own`, or else `ADDRESS//PATH`, as kustomize writes it. */
export function nameOf({ snapshot, address, path }: Provenance, own?: string): string {
  const place = snapshot ? snapshot.repository.url : address;
  return place === own ? path : [place, path].filter(Boolean).join('//');
}

/** A path inside a folder of a tree, whose root is `''`. */
export function childPath(directory: string, name: string): string {
  return directory === '' ? name : `${directory}/${name}`;
}

/** A path as a tree spells it. Like Flux, it takes `..` at the root to be the root. */
export function treePath(...parts: string[]): string {
  const plain = parts.length === 1 && PLAIN_PATH.exec(parts[0]);
  return plain ? plain[1] : posix.resolve('/', posix.join(...parts)).slice(1);
}

/** Whether a path is a folder, or lies somewhere below it. */
export function isWithin(path: string, directory: string): boolean {
  return directory === '' || path === directory || path.startsWith(`${directory}/`);
}
