import { BlobRef, BlobStore, isLikelyInput } from './BlobStore';
import type { GitRepository } from './GitRepository';
import { Listing } from './Listing';

/** What a snapshot stands for. */
export type SnapshotLabel = Pick<Snapshot, 'revision' | 'branch'>;

/** The files of one Git tree. Paths are relative to the repository's root, which is `''`. */
export class Snapshot {
  /** The commit. A working tree and the result of a merge have none. */
  readonly revision?: string;
  /** The branch whose content this is, or would be. Sources that follow that branch read this snapshot. */
  readonly branch?: string;
  /** @internal */
  readonly files: Listing['files'];
  /** @internal */
  readonly directories: Listing['directories'];
  /** @internal */
  readonly symlinks: Listing['symlinks'];
  /** @internal */
  readonly submodules: Listing['submodules'];
  /** @internal */
  readonly listing: Listing;
  readonly #blobs: BlobStore;

  /** @internal */
  constructor(
    readonly repository: GitRepository,
    listing: Listing,
    blobs: BlobStore,
    { revision, branch }: SnapshotLabel,
  ) {
    this.revision = revision;
    this.branch = branch;
    this.listing = listing;
    this.files = listing.files;
    this.directories = listing.directories;
    this.symlinks = listing.symlinks;
    this.submodules = listing.submodules;
    this.#blobs = blobs;
  }

  /**
   * The content of a file, or the target of a symlink.
   * @internal
   */
  read(path: string): Buffer {
    const blob = this.files.get(path) ?? this.symlinks.get(path);
    if (!blob) {
      throw new Error(`${path} is not a file of this snapshot`);
    }
    return this.#blobs.read(blob, () => this.#likelyInputsFrom(path));
  }

  /** Builds read neighbouring files, so those after `path` come first. */
  #likelyInputsFrom(path: string): BlobRef[] {
    const before: BlobRef[] = [];
    const after: BlobRef[] = [];
    let isPast = false;
    this.files.forEach((blob, name) => {
      isPast ||= name === path;
      if (isLikelyInput(name)) {
        (isPast ? after : before).push(blob);
      }
    });
    return after.concat(before);
  }
}
