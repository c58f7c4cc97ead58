import { createHash } from 'node:crypto';
import { TreeEntry } from '@plumbline/kustomize';
import { Snapshot } from '../../git/Snapshot';
import { ProblemError } from '../../ProblemError';
import { Artifact, childPath, pathsBelow, Provenance } from './Artifact';

const MAX_PATHS = 200_000;
const LONGEST_PATH = 1024;
const MAX_WRITTEN_MIB = 256;

interface File {
  entry(): TreeEntry | undefined;
  read(): Uint8Array;
  provenance: Provenance;
}

/** Files that are put together from other artifacts, from archives and from downloads. */
export class AssembledArtifact implements Artifact {
  readonly snapshot?: Snapshot;
  readonly digest?: string;
  readonly #snapshots = new Set<Snapshot>();
  readonly #files = new Map<string, File>();
  readonly #directories = new Map<string, Set<string>>([['', new Set()]]);
  /** Where whole folders came from. */
  readonly #provenances = new Map<string, Provenance>();
  #written = 0;

  /** `top` is what its top folder stands for. */
  constructor(top: Provenance, digest?: string) {
    this.snapshot = top.snapshot;
    this.digest = digest;
    this.#provenances.set('', top);
    this.dependOn({ snapshots: top.snapshot ? [top.snapshot] : [] });
  }

  get snapshots(): Snapshot[] {
    return [...this.#snapshots];
  }

  /** Notes that it would differ if another artifact did. */
  dependOn({ snapshots }: Pick<Artifact, 'snapshots'>): void {
    snapshots.forEach(snapshot => this.#snapshots.add(snapshot));
  }

  /** Copies a file, or a folder with all in it. */
  copy(source: Artifact, from: string, to: string): void {
    this.dependOn(source);
    this.copyOne(source, from, to);
    for (const path of pathsBelow(source, from)) {
      this.copyOne(source, path, childPath(to, from ? path.slice(from.length + 1) : path));
    }
  }

  /** Copies a file, in place of any that was there, or makes the twin of a folder. */
  copyOne(source: Artifact, from: string, to: string): void {
    const provenance = source.provenanceOf(from);
    if (source.entry(from)?.type !== 'directory') {
      this.#put(to, { entry: () => source.entry(from), read: () => source.read(from), provenance });
    } else if (!this.#directories.has(to)) {
      this.#makeDirectory(to);
      this.#provenances.set(to, provenance);
    }
  }

  /** Adds a file that is in no Git tree. Its id is the one that Git would give it. */
  write(path: string, bytes: Uint8Array, provenance: Provenance, isRespelled?: boolean): void {
    this.#written += bytes.length;
    if (this.#written > MAX_WRITTEN_MIB * 2 ** 20) {
      throw new ProblemError('limit-exceeded', `A source may unpack to ${MAX_WRITTEN_MIB} MiB.`);
    }
    const id = createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
    const entry = { type: 'file' as const, size: bytes.length, id, isRespelled };
    this.#put(path, { entry: () => entry, read: () => bytes, provenance });
  }

  entry(path: string): TreeEntry | undefined {
    return this.#directories.has(path) ? { type: 'directory' } : this.#files.get(path)?.entry();
  }

  read(path: string): Uint8Array {
    return this.#files.get(path)!.read();
  }

  list(directory: string): string[] {
    return [...(this.#directories.get(directory) ?? [])].sort();
  }

  provenanceOf(path: string): Provenance {
    const known = this.#files.get(path)?.provenance ?? this.#provenances.get(path);
    if (known) {
      return known;
    }
    let folder = '';
    for (
      let end = path.indexOf('/');
      end > 0 && end <= LONGEST_PATH;
      end = path.indexOf('/', end + 1)
    ) {
      folder = this.#provenances.has(path.slice(0, end)) ? path.slice(0, end) : folder;
    }
    const above = this.#provenances.get(folder)!;
    return { ...above, path: childPath(above.path, folder ? path.slice(folder.length + 1) : path) };
  }

  #put(path: string, file: File): void {
    if (this.#directories.has(path)) {
      throw clash(path);
    }
    this.#enter(path);
    this.#files.set(path, file);
  }

  #makeDirectory(path: string): Set<string> {
    if (!this.#directories.has(path)) {
      if (this.#files.has(path)) {
        throw clash(path);
      }
      this.#enter(path);
      this.#directories.set(path, new Set());
    }
    return this.#directories.get(path)!;
  }

  #enter(path: string): void {
    if (this.#files.size + this.#directories.size > MAX_PATHS || path.length > LONGEST_PATH) {
      const message = `A source may put together ${MAX_PATHS} paths of up to ${LONGEST_PATH} characters.`;
      throw new ProblemError('limit-exceeded', message);
    }
    const slash = path.lastIndexOf('/');
    this.#makeDirectory(path.slice(0, Math.max(slash, 0))).add(path.slice(slash + 1));
  }
}

function clash(path: string): ProblemError {
  return new ProblemError(
    'invalid-source',
    `Its source would have "${path}" both as a file and as a folder. Put one of them elsewhere.`,
  );
}
