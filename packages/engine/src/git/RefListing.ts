import { GitCommand } from './GitCommand';
import { rowsOf } from './rowsOf';

/** Where a mirror notes the remote's default branch. It is where a clone does. */
export const REMOTE_HEAD = 'refs/remotes/origin/HEAD';

/** The commits that the refs of a mirror point to. */
export type Refs = {
  defaultBranch: string;
  /** By short name, as are the tags. */
  branches: Map<string, string>;
  tags: Map<string, string>;
  /** The heads of pull requests that had to be fetched on their own, by full name. */
  heads: Map<string, string>;
};

/** It has git read the object of each ref, so a mirror that has lost one cannot be listed. */
const FORMAT = '--format=%(refname) %(objectname) %(*objectname) %(symref) %(objecttype)';

/** The refs of a mirror at one moment. */
export class RefListing {
  static async read(git: GitCommand): Promise<RefListing> {
    const { status, stdout, stderr } = await git.attempt(['for-each-ref', FORMAT]);
    if (status !== 0) {
      throw new Error(`The refs of the mirror cannot be read: ${stderr.trim()}`);
    }
    return new RefListing(stdout, stderr === '');
  }

  readonly #refs;

  private constructor(
    output: string,
    /** Git passes a broken ref by with a warning. */
    readonly isSound: boolean,
  ) {
    this.#refs = rowsOf(output, ' ').map(([name, id, tagged, target]) => ({
      name,
      id,
      tagged,
      target,
    }));
  }

  /** The full name of the remote's default branch, if the mirror knows it and has it. */
  get remoteHead(): string | undefined {
    return this.#refs.find(({ name }) => name === REMOTE_HEAD)?.target || undefined;
  }

  /** By full name, the object of each ref, which may be an annotated tag. */
  get objects(): Map<string, string> {
    return new Map(this.#refs.map(({ name, id }) => [name, id]));
  }

  get commits(): Omit<Refs, 'defaultBranch'> {
    return {
      branches: this.#matching(/^refs\/heads\/(.+)/s),
      tags: this.#matching(/^refs\/tags\/(.+)/s),
      heads: this.#matching(/^(refs\/(pull|merge-requests)\/.+)/),
    };
  }

  #matching(pattern: RegExp): Map<string, string> {
    return new Map(
      this.#refs.flatMap(({ name, id, tagged }) => {
        const key = pattern.exec(name)?.[1];
        return key ? [[key, tagged || id] as const] : [];
      }),
    );
  }
}
