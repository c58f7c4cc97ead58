/** What is at a path. A symlink is described, not followed. */
export type TreeEntry =
  | {
      type: 'file';
      size: number;
      /** Equal for equal content, such as a Git blob id. Files without one are never cached. */
      id?: string;
      /** It has the YAML of the real file, but maybe not its very bytes, which a generator would need. */
      isRespelled?: boolean;
    }
  | { type: 'directory' }
  | { type: 'symlink'; target: string };

/** What kustomize would download or clone. */
export type Remote =
  | { type: 'file'; url: string }
  | { type: 'repository'; url: string; ref?: string; submodules: boolean };

/**
 * All that a build can see. Paths are normalised, relative to the root and separated by `/`; the root is `''`.
 * A build resolves symlinks itself, so no path that it asks for leads through one.
 *
 * A build asks for `entry` of every path that its result depends on, absent ones too, even when a cache spares it the
 * `read`. A tree that records those calls has the build's read set.
 */
export interface FileTree {
  entry(path: string): TreeEntry | undefined;
  read(path: string): Uint8Array;
  /**
   * The path that stands for a remote file, or for the top of a remote repository: one name that starts with `\0`, so
   * that no reference can spell it. Nothing is there when the remote cannot be had. A tree without this has no remotes.
   */
  mount?(remote: Remote): string;
}
