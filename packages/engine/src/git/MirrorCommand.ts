import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { GitCommand, RunOptions } from './GitCommand';

const ABSENT = /^fatal: (cannot change to|not a git repository)/m;
const DAMAGED = new RegExp(
  [
    '^(error|fatal): (inflate: |(corrupt )?loose object |packed object |object file |packfile |index file )',
    '^(error|fatal): (unable|failed|[Cc]ould not) (to )?(read|unpack|parse|stream) (tree|object|commit|delta|[\\da-f]{40})',
    '^fatal: (missing object |not a tree object|bad object refs/|bad config line \\d+ in file|(unexpected|unterminated) line in )',
    '^warning: ignoring broken ref',
  ].join('|'),
  'm',
);
/** How `git ls-tree -l -z` lists a blob that it cannot find. It still succeeds. */
const UNSIZED = /(?:^|\0)\d{6} blob (\w+) +BAD\t/;

/**
 * Runs git in a mirror. What is wrong with a mirror says nothing of the repository, so it is never a problem to report
 * and remember: it fails the whole render. A damaged mirror loses its `HEAD`, and the next fetch then makes it anew.
 */
export class MirrorCommand extends GitCommand {
  /** Called when objects that were there may be gone. */
  onLoss: () => void = () => {};

  constructor(directory: string) {
    super(resolve(directory));
    // Named outright, or a damaged mirror would make git look for a repository in the folders above it.
    this.setEnv({ GIT_DIR: this.directory });
  }

  override async attempt(args: string[], options?: RunOptions) {
    const result = await super.attempt(args, options).catch(error => this.#fail(error));
    this.#check(result.stderr);
    const unsized = args[0] === 'ls-tree' && UNSIZED.exec(result.stdout);
    if (unsized) {
      throw this.lacks(unsized[1]);
    }
    return result;
  }

  override runSync(...parameters: Parameters<GitCommand['runSync']>): Buffer {
    try {
      return super.runSync(...parameters);
    } catch (error) {
      return this.#fail(error as Error);
    }
  }

  override lacks(blob: string): Error {
    return this.#condemn(`It lacks the blob ${blob}.`);
  }

  #fail({ message }: Error): never {
    this.#check(message.replace(/^git \S+ failed: /, ''));
    throw new Error(message);
  }

  #check(stderr: string): void {
    if (ABSENT.test(stderr)) {
      this.onLoss();
      throw new Error('The mirror of the repository is gone. The next fetch makes it anew.');
    }
    if (DAMAGED.test(stderr)) {
      throw this.#condemn(stderr.trim().split('\n')[0]);
    }
  }

  #condemn(cause: string): Error {
    this.onLoss();
    rmSync(join(this.directory, 'HEAD'), { force: true });
    return new Error(
      `The mirror of the repository is damaged. The next fetch makes it anew. ${cause}`,
    );
  }
}
