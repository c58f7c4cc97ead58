import { BlobRef } from './BlobStore';

const REGULAR_FILE = '100';
const DIRECTORY = '040';
const SYMLINK = '120';
const ABSENT = '000';

/** An entry of a tree. `mode` is the first half of Git's, which gives its type. */
type Entry = BlobRef & { mode: string };

/** A path whose entry differs between two trees. */
export interface Edit {
  path: string;
  before: Omit<Entry, 'size'>;
  after: Omit<Entry, 'size'>;
}

/** Reads the output of `git diff-tree -r -t -z --no-renames`. */
export function parseEdits(output: string): Edit[] {
  const edits = output.matchAll(/:(\d{3})\d{3} (\d{3})\d{3} (\w+) (\w+) \w+\0([^\0]*)\0/gy);
  return [...edits].map(([, oldMode, mode, oldId, id, path]) => ({
    path,
    before: { mode: oldMode, id: oldId },
    after: { mode, id },
  }));
}

/** The blobs that edits bring in. */
export function newBlobsOf(edits: Edit[]): string[] {
  return edits.flatMap(({ after }) =>
    after.mode === REGULAR_FILE || after.mode === SYMLINK ? after.id : [],
  );
}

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
    this.delta = earlier && { from: earlier.id, paths: new Set(['', ...edits.map(it => it.path)]) };
  }

  /** Reads the output of `git ls-tree -r -t -l -z`. */
  static parse(id: string, output: string): Listing {
    const listing = new Listing(id);
    for (const line of output.matchAll(/(\d{3})\d{3} \w+ (\w+) +(\S+)\t([^\0]*)\0/gy)) {
      listing.#add(line[4], { mode: line[1], id: line[2], size: Number(line[3]) });
    }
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
  edited(id: string, edits: Edit[], sizes: ReadonlyMap<string, number>): Listing | undefined {
    const listing = new Listing(id, this, edits);
    for (const folder of listing.delta!.paths) {
      const names = this.#directories.get(folder);
      if (names) {
        listing.#directories.set(folder, [...names]);
      }
    }
    for (const { path, before, after } of edits) {
      if (/[^\0-\x7f]/.test(path) || !listing.#fits({ path, before, after })) {
        return undefined;
      }
      const blob = { id: after.id, size: sizes.get(after.id) ?? 0 };
      if (before.mode !== after.mode) {
        listing.#remove(path, before.mode);
        listing.#add(path, { ...blob, mode: after.mode });
      } else if (after.mode !== DIRECTORY) {
        listing.#put(path, { ...blob, mode: after.mode });
      }
    }
    if (
      edits.some(({ before, after }) => after.mode === REGULAR_FILE && before.mode !== after.mode)
    ) {
      listing.#sortFiles();
    }
    return listing;
  }

  #fits({ path, before, after }: Edit): boolean {
    const isFolder = (before.mode === ABSENT ? after : before).mode === DIRECTORY;
    const id =
      (this.#files.get(path) ?? this.#symlinks.get(path))?.id ?? this.#submodules.get(path);
    return isFolder
      ? this.#directories.has(path) === (before.mode === DIRECTORY)
      : id === (before.mode === ABSENT ? undefined : before.id);
  }

  #add(path: string, entry: Entry): void {
    this.#put(path, entry);
    if (entry.mode === REGULAR_FILE || entry.mode === DIRECTORY) {
      const { folder, name } = split(path);
      this.#directories.get(folder)?.push(name);
    }
  }

  #put(path: string, { mode, id, size }: Entry): void {
    if (mode === REGULAR_FILE) {
      this.#files.set(path, { id, size });
    } else if (mode === DIRECTORY) {
      this.#directories.set(path, []);
    } else if (mode === SYMLINK) {
      this.#symlinks.set(path, { id, size });
    } else if (mode !== ABSENT) {
      this.#submodules.set(path, id);
    }
  }

  #remove(path: string, mode: string): void {
    if (mode === REGULAR_FILE || mode === DIRECTORY) {
      (mode === DIRECTORY ? this.#directories : this.#files).delete(path);
      const { folder, name } = split(path);
      const names = this.#directories.get(folder);
      names?.splice(names.indexOf(name), 1);
    } else if (mode !== ABSENT) {
      (mode === SYMLINK ? this.#symlinks : this.#submodules).delete(path);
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
