import { FileTree, Remote, TreeEntry } from '@plumbline/kustomize';
import { Artifact, childPath, nameOf } from './Artifact';
import { BuildTree } from './BuildTree';

/** The part of an artifact that a build can see. */
export interface ArtifactView extends FileTree {
  /** The names in a folder, each with whether it is a folder itself. Their content is no input of the build. */
  list(directory: string): { name: string; isDirectory: boolean }[];
}

/**
 * What one build asked of its tree, and the answers: files read, paths found absent, folders listed, remotes named. The
 * build holds for any tree that gives the same answers, so ignore rules, copies and refs need no record of their own.
 */
export class ReadSet {
  /** In the order of asking, each with the remote that the path is the top of. */
  readonly #entries = new Map<string, { identity?: string; name: string; remote?: Remote }>();
  readonly #listings = new Map<string, string>();
  #lastRemote?: Remote;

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
    const note = (path: string, remote?: Remote) => {
      if (!this.#entries.has(path)) {
        this.#entries.set(path, { ...answerOf(tree, path), remote });
      }
      return path;
    };
    return {
      entry: path => tree.entry(note(path)),
      list: directory => {
        const listing = listingOf(tree, directory);
        this.#listings.set(directory, JSON.stringify(listing));
        return listing;
      },
      read: path => tree.read(path),
      mount: remote => note(tree.mount((this.#lastRemote = remote)), remote),
    };
  }

  /** It loads a remote only when all that came before it holds, so only one that a new build would name too. */
  async holdsFor(tree: BuildTree): Promise<boolean> {
    for (const [directory, listing] of this.#listings) {
      if (JSON.stringify(listingOf(tree, directory)) !== listing) {
        return false;
      }
    }
    for (const [path, { identity, name, remote }] of this.#entries) {
      if (remote) {
        await tree.load(remote);
      }
      const now = answerOf(tree, path);
      if (now.identity !== identity || now.name !== name) {
        return false;
      }
    }
    return true;
  }
}

function answerOf(tree: BuildTree, path: string) {
  return {
    identity: identityOf(tree.entry(path)),
    name: nameOf(tree.provenanceOf(path), tree.own),
  };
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
