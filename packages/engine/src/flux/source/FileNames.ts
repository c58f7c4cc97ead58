import { BuiltObject, Location } from '@plumbline/kustomize';
import { Problem } from '@plumbline/model';
import { nameOf } from './Artifact';
import { BuildTree } from './BuildTree';

/** A location that is in no file. */
const NOWHERE: Location = { rewritten: [], lineOffset: 0 };

/**
 * Leads from the names by which one build knows its files back to their paths in the tree. A build outlives its tree, so
 * nothing in it names a commit: that is asked of the tree at hand.
 */
export class FileNames {
  readonly #paths = new Map<string, string>();
  readonly #declaredIn = new WeakMap<object, string>();

  /** The name of a path. One file at two revisions gets two. */
  name(tree: BuildTree, path: string): string {
    const idOf = (it: string) => {
      const entry = tree.entry(it);
      return entry?.type === 'file' ? entry.id : undefined;
    };
    const plain = nameOf(tree.provenanceOf(path), tree.own);
    if (this.#paths.get(plain) === path) {
      return plain;
    }
    for (let count = 1; idOf(path); count++) {
      const name = count === 1 ? plain : `${plain} (${count})`;
      const first = this.#paths.get(name) ?? path;
      if (idOf(first) === idOf(path)) {
        this.#paths.set(name, first);
        return name;
      }
    }
    return plain;
  }

  /** The path of a file that kustomize names, or that an object which went through {@link FileNames.place} does. */
  pathOf(at: { file: string }): string | undefined {
    return this.#declaredIn.get(at) ?? this.#paths.get(at.file);
  }

  /** An object that says where in Git it is declared, if it is. */
  place(tree: BuildTree, object: BuiltObject): BuiltObject {
    const at = object.declaredAt;
    if (!('file' in at)) {
      return object;
    }
    const inGit = this.#inGit(tree, at.file);
    const declaredAt = inGit ? { ...inGit, line: at.line } : NOWHERE;
    this.#declaredIn.set(declaredAt, this.#paths.get(at.file)!);
    return { ...object, declaredAt };
  }

  /** A problem that points into Git, or else names its file in its message. */
  placeProblem(tree: BuildTree, problem: Problem): Problem {
    const { file, line, ...rest } = problem;
    if (file === undefined) {
      return problem;
    }
    const inGit = this.#inGit(tree, file);
    return inGit
      ? { ...problem, ...inGit }
      : { ...rest, message: `In ${file}:${line}: ${problem.message}` };
  }

  #inGit(tree: BuildTree, name: string): { repository?: string; file: string } | undefined {
    const { snapshot, path: file } = tree.provenanceOf(this.#paths.get(name)!);
    const repository = snapshot?.repository.url;
    return snapshot && (repository === tree.own ? { file } : { repository, file });
  }
}
