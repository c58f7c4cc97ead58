import { posix } from 'node:path';
import { TreeEntry } from '@plumbline/kustomize';
import { Snapshot } from '../../git/Snapshot';
import { Artifact, childPath, pathsBelow, Provenance, treePath } from './Artifact';
import { ignoreRules } from './ignoreRules';

/** The name of the files whose rules say what Flux leaves out. */
export const IGNORE_FILE = '.sourceignore';

/** Files as a Flux controller packs them: without symlinks, and without what is ignored. */
export class PackedArtifact implements Artifact {
  readonly snapshot?: Snapshot;
  readonly snapshots: readonly Snapshot[];
  readonly digest?: string;
  readonly #entries = new Map<string, TreeEntry | null>([['', { type: 'directory' }]]);
  readonly #isIgnored;

  /** `ignore` is a source's `spec.ignore`. Unless the `.sourceignore` files are given, they are sought. */
  constructor(
    private readonly content: Artifact,
    ignore = '',
    ignoreFiles: readonly string[] = pathsBelow(content, '')
      .filter(path => posix.basename(path) === IGNORE_FILE)
      .sort((a, b) => a.length - b.length),
  ) {
    ({ snapshot: this.snapshot, snapshots: this.snapshots, digest: this.digest } = content);
    const texts = ignoreFiles
      .filter(path => content.entry(path)?.type === 'file')
      .map(path => ({
        directory: treePath(path, '..'),
        text: Buffer.from(content.read(path)).toString(),
      }));
    this.#isIgnored = ignoreRules([...texts, { directory: '', text: ignore }]);
  }

  entry(path: string): TreeEntry | undefined {
    let entry = this.#entries.get(path);
    if (entry === undefined) {
      entry = this.#find(path) ?? null;
      this.#entries.set(path, entry);
    }
    return entry ?? undefined;
  }

  read(path: string): Uint8Array {
    return this.content.read(path);
  }

  list(directory: string): string[] {
    return this.content.list(directory).filter(name => this.entry(childPath(directory, name)));
  }

  provenanceOf(path: string): Provenance {
    return this.content.provenanceOf(path);
  }

  #find(path: string): TreeEntry | undefined {
    const entry = this.content.entry(path);
    if (entry?.type === 'directory') {
      // An ignored folder is still walked, and exists when a later pattern keeps something in it.
      return !this.#isIgnored(path, true) || this.list(path).length > 0 ? entry : undefined;
    }
    return entry?.type === 'file' && !this.#isIgnored(path, false) ? entry : undefined;
  }
}
