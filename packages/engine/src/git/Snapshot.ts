import { BlobRef, BlobStore } from './BlobStore';
import type { GitRepository } from './GitRepository';

const REGULAR_FILE = '100';
const DIRECTORY = '040';
const SYMLINK = '120';
const LIKELY_INPUT = /(\.(ya?ml|env|properties)|(^|\/)(Kustomization|\.sourceignore))$/;

/** What a snapshot stands for. */
export interface SnapshotLabel {
  /** The commit. A working tree and the result of a merge have none. */
  revision?: string;
  /** The branch whose content this is, or would be. Sources that follow that branch read this snapshot. */
  branch?: string;
}

/** The files of one Git tree. Paths are relative to the repository's root, which is `''`. */
export class Snapshot implements SnapshotLabel {
  readonly revision?: string;
  readonly branch?: string;
  /** Regular files, in Git's order. */
  readonly files = new Map<string, BlobRef>();
  /** The names in each folder, without symlinks and submodules. */
  readonly directories = new Map<string, string[]>([['', []]]);
  readonly symlinks = new Map<string, BlobRef>();
  /** The commit that each submodule is at. */
  readonly submodules = new Map<string, string>();
  readonly #byName = new Map<string, string[]>();
  readonly #blobs: BlobStore;

  /** `listing` is the output of `git ls-tree -r -t -l -z`. */
  constructor(
    readonly repository: GitRepository,
    listing: string,
    blobs: BlobStore,
    { revision, branch }: SnapshotLabel,
  ) {
    this.revision = revision;
    this.branch = branch;
    this.#blobs = blobs;
    for (const [, mode, id, size, path] of listing.matchAll(
      /(\d{3})\d{3} \w+ (\w+) +(\S+)\t([^\0]*)\0/gy,
    )) {
      if (mode === REGULAR_FILE) {
        this.files.set(path, { id, size: Number(size) });
      } else if (mode === DIRECTORY) {
        this.directories.set(path, []);
      } else {
        if (mode === SYMLINK) {
          this.symlinks.set(path, { id, size: Number(size) });
        } else {
          this.submodules.set(path, id);
        }
        continue;
      }
      const slash = path.lastIndexOf('/');
      this.directories.get(path.slice(0, Math.max(slash, 0)))?.push(path.slice(slash + 1));
    }
  }

  /** The files that have this name, each after those of the folders above it. */
  filesNamed(name: string): string[] {
    const paths =
      this.#byName.get(name) ??
      [...this.directories.keys()]
        .map(folder => (folder ? `${folder}/${name}` : name))
        .filter(path => this.files.has(path));
    this.#byName.set(name, paths);
    return paths;
  }

  /** The content of a file, or the target of a symlink. */
  read(path: string): Buffer {
    const blob = this.files.get(path) ?? this.symlinks.get(path);
    if (!blob) {
      throw new Error(`${path} is not a file of this snapshot`);
    }
    return this.#blobs.read(blob, () => this.#likelyInputsFrom(path));
  }

  /** Builds read neighbouring files, so those after `path` come first. */
  #likelyInputsFrom(path: string): BlobRef[] {
    const likely = [...this.files].filter(([name]) => name === path || LIKELY_INPUT.test(name));
    const here = likely.findIndex(([name]) => name === path);
    return [...likely.slice(here), ...likely.slice(0, here)].map(([, blob]) => blob);
  }
}
