import { FileTree, Remote, TreeEntry } from '@plumbline/kustomize';
import { Artifact, childPath, nameOf } from './Artifact';
import { BuildTree } from './BuildTree';

/** The part of an artifact that a build can see. */
export interface ArtifactView extends FileTree {
  /** The names in a folder, each with whether it is a folder itself. Their content is no input of the build. */
  list(directory: string): { name: string; isDirectory: boolean }[];
}

/** A branch, what clusters have applied of it, and the pull request at hand. */
const VERSIONS_KEPT = 4;

type Answer = { identity?: string; name: string; remote?: Remote };

/**
 * What one build asked of its tree, and the answers: files read, paths found absent, folders listed, remotes named. The
 * build holds for any tree that gives the same answers, so ignore rules, copies and refs need no record of their own.
 */
export class ReadSet {
  /** In the order of asking, each with the remote that the path is the top of. */
  readonly #entries = new Map<string, Answer>();
  readonly #listings = new Map<string, string>();
  #lastRemote?: Remote;
  /** The versions that it was last seen to hold for, the latest first. */
  #heldFor: string[] = [];

  /** The remote that the build named last. If it ended for want of one, it is this. */
  get lastRemote(): Remote | undefined {
    return this.#lastRemote;
  }

  /** Every path that was asked for, absent ones too. */
  get paths(): string[] {
    return [...this.#entries.keys()];
  }

  /** The tree, with every question put to it noted here. */
  recording(tree: BuildTree): ArtifactView {
    this.#heldFor = tree.version ? [tree.version.id] : [];
    const note = (path: string, remote?: Remote) => {
      const entry = tree.entry(path);
      if (!this.#entries.has(path)) {
        this.#entries.set(path, { identity: identityOf(entry), name: nameIn(tree, path), remote });
      }
      return entry;
    };
    return {
      entry: path => note(path),
      list: directory => {
        const listing = listingOf(tree, directory);
        this.#listings.set(directory, JSON.stringify(listing));
        return listing;
      },
      read: path => tree.read(path),
      mount: remote => {
        const path = tree.mount((this.#lastRemote = remote));
        note(path, remote);
        return path;
      },
    };
  }

  /** Of a tree that differs little from one that it held for, only the differences are looked at. */
  async holdsFor(tree: BuildTree): Promise<boolean> {
    const { id, delta } = (!this.#lastRemote && tree.version) || {};
    if (id === undefined) {
      return this.#holdsEverywhere(tree);
    }
    const isNear = delta && this.#heldFor.includes(delta.from);
    const holds =
      this.#heldFor.includes(id) ||
      (isNear
        ? delta.paths.values().every(path => this.#holdsAt(tree, path))
        : await this.#holdsEverywhere(tree));
    if (holds && this.#heldFor[0] !== id) {
      this.#heldFor = [id, ...this.#heldFor.filter(it => it !== id)].slice(0, VERSIONS_KEPT);
    }
    return holds;
  }

  /** It loads a remote only when all that came before it holds, so only one that a new build would name too. */
  async #holdsEverywhere(tree: BuildTree): Promise<boolean> {
    if (!this.#listings.keys().every(directory => this.#holdsAt(tree, directory))) {
      return false;
    }
    for (const [path, answer] of this.#entries) {
      if (answer.remote) {
        await tree.load(answer.remote);
      }
      if (!isAnswered(tree, path, answer)) {
        return false;
      }
    }
    return true;
  }

  #holdsAt(tree: BuildTree, path: string): boolean {
    const [answer, listing] = [this.#entries.get(path), this.#listings.get(path)];
    return (
      (!answer || isAnswered(tree, path, answer)) &&
      (listing === undefined || JSON.stringify(listingOf(tree, path)) === listing)
    );
  }
}

function isAnswered(tree: BuildTree, path: string, { identity, name }: Answer): boolean {
  return identityOf(tree.entry(path)) === identity && nameIn(tree, path) === name;
}

function nameIn(tree: BuildTree, path: string): string {
  return nameOf(tree.provenanceOf(path), tree.own);
}

function identityOf(entry?: TreeEntry): string | undefined {
  if (entry?.type === 'symlink') {
    return `link to ${entry.target}`;
  }
  return entry?.type === 'file' ? entry.id : entry?.type;
}

function listingOf(artifact: Artifact, directory: string) {
  return artifact.list(directory).map(name => ({
    name,
    isDirectory: artifact.entry(childPath(directory, name))?.type === 'directory',
  }));
}
