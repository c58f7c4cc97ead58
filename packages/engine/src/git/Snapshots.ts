import { LRUCache } from 'lru-cache';
import { BlobStore } from './BlobStore';
import { GitCommand } from './GitCommand';
import type { GitRepository } from './GitRepository';
import { Listing } from './Listing';
import { Snapshot, SnapshotLabel } from './Snapshot';
import { GitEntry, isBlob, parseEdits, parseEntries } from './treeEntries';

/** Each read set is checked at every edited path, so past this a whole listing is cheaper. */
const MOST_EDITS = 500;
const DIFF_TREE = ['diff-tree', '-r', '-t', '-z', '--no-renames', '--ignore-submodules=none'];

/** The latest snapshots of a repository. A new one is made from its differences to one of them. */
export class Snapshots {
  readonly #ofCommits = new LRUCache<string, Snapshot>({ max: 12 });
  /** Each is for one diff. Kept apart, so that a row of pull requests does not push out their branch. */
  readonly #ofMerges = new LRUCache<string, Snapshot>({ max: 2 });
  readonly #blobs: BlobStore;

  constructor(
    private readonly repository: GitRepository,
    private readonly git: GitCommand,
  ) {
    this.#blobs = new BlobStore(git);
  }

  /** One that is at hand. */
  known(id: string, label: SnapshotLabel): Snapshot | undefined {
    return this.#cacheFor(label).get(keyOf(id, label));
  }

  /** `id` is the whole id of a tree or a commit. */
  async of(id: string, label: SnapshotLabel): Promise<Snapshot> {
    const snapshot =
      this.known(id, label) ??
      new Snapshot(this.repository, await this.#list(id), this.#blobs, label);
    this.#cacheFor(label).set(keyOf(id, label), snapshot);
    return snapshot;
  }

  #cacheFor({ revision }: SnapshotLabel) {
    return revision ? this.#ofCommits : this.#ofMerges;
  }

  async #list(id: string): Promise<Listing> {
    const listings = [...this.#ofCommits.values()].map(({ listing }) => listing);
    const latest = listings.at(0);
    return (
      listings.find(listing => listing.id === id) ??
      (latest && (await this.#listFrom(latest, id))) ??
      Listing.of(id, await this.#entriesOf(id))
    );
  }

  /** It may well fail: the earlier commit can be gone after a force push. */
  async #listFrom(earlier: Listing, id: string): Promise<Listing | undefined> {
    const { status, stdout } = await this.git.attempt([...DIFF_TREE, earlier.id, id, '--']);
    const edits = parseEdits(stdout);
    const isNear = status === 0 && edits.length <= MOST_EDITS;
    return isNear && (await this.#addSizes(edits.map(({ after }) => after)))
      ? earlier.edited(id, edits)
      : undefined;
  }

  async #entriesOf(id: string): Promise<GitEntry[]> {
    const list = async (...flags: string[]) =>
      parseEntries(await this.git.run(['ls-tree', '-r', '-t', '-z', ...flags, id]));
    const entries = await list();
    return (await this.#addSizes(entries)) ? entries : list('-l');
  }

  /** Says whether it could. */
  async #addSizes(entries: GitEntry[]): Promise<boolean> {
    const blobs = entries.filter(isBlob);
    const sizes = await this.#blobs.measure(blobs);
    for (const blob of blobs) {
      blob.size = sizes?.get(blob.id);
    }
    return sizes !== undefined;
  }
}

function keyOf(id: string, { revision, branch }: SnapshotLabel): string {
  return `${id} ${revision} ${branch}`;
}
