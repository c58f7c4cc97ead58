import { BlobRef } from './BlobStore';
import { Edit, GitEntry, MODES } from './treeEntries';

/** The paths of one Git tree. They are relative to its root, which is `''`. */
export class Listing {
  readonly #files: Map<string, BlobRef>;
  readonly #directories: Map<string, string[]>;
  readonly #symlinks: Map<string, BlobRef>;
  readonly #submodules: Map<string, string>;
  readonly #byName = new Map<string, string[]>();
  /** Of one that was made from another: that one's id, and each path that differs, with the folders above it. */
  readonly delta?: { from: string; paths: ReadonlySet<string> };

  private constructor(
    /** That of the tree, or of its commit. */
    readonly id: string,
    earlier?: Listing,
    edits: Edit[] = [],
  ) {
    this.#files = new Map(earlier?.files);
    this.#directories = new Map(earlier ? earlier.#directories : [['', []]]);
    this.#symlinks = new Map(earlier?.symlinks);
    this.#submodules = new Map(earlier?.submodules);
    this.delta = earlier && {
      from: earlier.id,
      paths: new Set(['', ...edits.map(it => it.after.path)]),
    };
  }

  /** `entries` are all of the tree's, with their sizes. */
  static of(id: string, entries: GitEntry[]): Listing {
    const listing = new Listing(id);
    entries.forEach(entry => listing.#add(entry));
    return listing;
  }

  /** Regular files, in Git's order. */
  get files(): ReadonlyMap<string, BlobRef> {
    return this.#files;
  }

  /** The names in each folder, without symlinks and submodules, in no particular order. */
  get directories(): ReadonlyMap<string, readonly string[]> {
    return this.#directories;
  }

  get symlinks(): ReadonlyMap<string, BlobRef> {
    return this.#symlinks;
  }

  /** The commit that each submodule is at. */
  get submodules(): ReadonlyMap<string, string> {
    return this.#submodules;
  }

  /** The files that have this name, each after those of the folders above it. */
  filesNamed(name: string): readonly string[] {
    const paths =
      this.#byName.get(name) ??
      [...this.#files.keys()]
        .filter(path => path.endsWith(name) && split(path).name === name)
        .sort((a, b) => a.length - b.length);
    this.#byName.set(name, paths);
    return paths;
  }

  /**
   * The listing of the tree that `edits` lead to. `undefined` where only a whole listing is sure to be right: for names
   * that Git orders by other rules than we do, and for a malformed tree, such as one that has a name twice.
   */
  edited(id: string, edits: Edit[]): Listing | undefined {
    const listing = new Listing(id, this, edits);
    for (const folder of listing.delta!.paths) {
      const names = this.#directories.get(folder);
      if (names) {
        listing.#directories.set(folder, [...names]);
      }
    }
    for (const { before, after } of edits) {
      if (/[^ -~\t\n]/.test(after.path) || !listing.#fits({ before, after })) {
        return undefined;
      }
      if (before.mode !== after.mode) {
        listing.#remove(before);
        listing.#add(after);
      } else if (after.mode !== MODES.directory) {
        listing.#put(after);
      }
    }
    if (
      edits.some(({ before, after }) => after.mode === MODES.file && before.mode !== after.mode)
    ) {
      listing.#sortFiles();
    }
    return listing;
  }

  #fits({ before: { path, mode, id }, after }: Edit): boolean {
    if (mode === MODES.directory || after.mode === MODES.directory) {
      return this.#directories.has(path) === (mode === MODES.directory);
    }
    const blob = this.#files.get(path) ?? this.#symlinks.get(path);
    return (blob?.id ?? this.#submodules.get(path)) === (mode === MODES.absent ? undefined : id);
  }

  #add(entry: GitEntry): void {
    this.#put(entry);
    if (entry.mode === MODES.file || entry.mode === MODES.directory) {
      const { folder, name } = split(entry.path);
      this.#directories.get(folder)?.push(name);
    }
  }

  #put({ path, mode, id, size = 0 }: GitEntry): void {
    if (mode === MODES.file) {
      this.#files.set(path, { id, size });
    } else if (mode === MODES.directory) {
      this.#directories.set(path, []);
    } else if (mode === MODES.symlink) {
      this.#symlinks.set(path, { id, size });
    } else if (mode !== MODES.absent) {
      this.#submodules.set(path, id);
    }
  }

  #remove({ path, mode }: GitEntry): void {
    if (mode === MODES.file || mode === MODES.directory) {
      (mode === MODES.file ? this.#files : this.#directories).delete(path);
      const { folder, name } = split(path);
      const names = this.#directories.get(folder);
      names?.splice(names.indexOf(name), 1);
    } else if (mode !== MODES.absent) {
      (mode === MODES.symlink ? this.#symlinks : this.#submodules).delete(path);
    }
  }

  /** Only the new ones are out of place, which the sort is quick to see. */
  #sortFiles(): void {
    const sorted = [...this.#files].sort((a, b) => (a[0] < b[0] ? -1 : 1));
    this.#files.clear();
    sorted.forEach(([path, blob]) => this.#files.set(path, blob));
  }
}

function split(path: string): { folder: string; name: string } {
  const slash = path.lastIndexOf('/');
  return { folder: path.slice(0, Math.max(slash, 0)), name: path.slice(slash + 1) };
}
