import { execFile, spawnSync } from 'node:child_process';
import { resolve as resolvePath } from 'node:path';
import { ProblemError } from '../ProblemError';

/** A hook or an outer git sets these, and they would point our commands at its repository. */
const INHERITED_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)$/;

/** How to run one command. */
export interface RunOptions {
  env?: Record<string, string>;
  input?: string;
  signal?: AbortSignal;
  /** `latin1` gives each byte as one character. */
  encoding?: 'latin1';
  /** A command that prints more is ended, and has failed. */
  maxBytes?: number;
}

/** Runs the real `git` in one folder. */
export class GitCommand {
  protected readonly env: NodeJS.ProcessEnv;

  constructor(readonly directory: string) {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !INHERITED_REPOSITORY.test(name),
    );
    this.env = { ...Object.fromEntries(inherited), GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
  }

  /** Adds to the environment of every later command. */
  setEnv(env: Record<string, string>): void {
    Object.assign(this.env, env);
  }

  /** Standard output. Any exit status but 0 is an error. */
  async run(args: string[], options?: RunOptions): Promise<string> {
    const { status, stdout, stderr } = await this.attempt(args, options);
    if (status !== 0) {
      throw failure(args, stderr);
    }
    return stdout;
  }

  /** The output, less its last line break, of a command that answers "no" by failing. */
  async ask(args: string[]): Promise<string | undefined> {
    const { status, stdout } = await this.attempt(args);
    return status === 0 ? stdout.replace(/\n$/, '') : undefined;
  }

  /** Where the repository keeps something of its own, such as `index`. */
  async pathOf(name: string): Promise<string> {
    return resolvePath(this.directory, (await this.run(['rev-parse', '--git-path', name])).trim());
  }

  /** For a command whose exit status is part of its answer. */
  attempt(args: string[], { env, input, signal, encoding, maxBytes = Infinity }: RunOptions = {}) {
    return new Promise<{ status: number; stdout: string; stderr: string }>((resolve, reject) => {
      const settings = {
        env: { ...this.env, ...env },
        maxBuffer: maxBytes,
        encoding: encoding ?? 'utf8',
        signal,
      } as const;
      const child = execFile(
        'git',
        ['-C', this.directory, ...args],
        settings,
        (error, stdout, stderr) => {
          if (error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
            resolve({ status: 1, stdout: '', stderr: '' });
          } else if (error && typeof error.code !== 'number') {
            reject(
              failure(
                args,
                error.code === 'ENOENT'
                  ? 'git is not on PATH. Install Git 2.38 or later.'
                  : error.message,
              ),
            );
          } else {
            resolve({ status: Number(error?.code ?? 0), stdout, stderr });
          }
        },
      );
      // A git that exits before it has read its input reports the reason itself.
      child.stdin?.on('error', () => {}).end(input);
    });
  }

  /** The error for a blob that a tree names, and the repository does not have. */
  lacks(blob: string): Error {
    return new ProblemError('git-failed', `The repository lacks the blob ${blob}. Clone it again.`);
  }

  /** Blocks until the command ends. Builds are synchronous, and read files through this. */
  runSync(args: string[], input: string): Buffer {
    const { status, stdout, stderr, error } = spawnSync('git', ['-C', this.directory, ...args], {
      env: this.env,
      input,
      maxBuffer: Infinity,
    });
    if (status !== 0) {
      throw failure(args, error?.message ?? String(stderr));
    }
    return stdout;
  }
}

/** Settings for one command. They go through the environment, since any user of the machine can read its arguments. */
export function configEnv(settings: Record<string, string>): Record<string, string> {
  // After those that the user has set in the same way, such as a proxy.
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const entries = Object.entries(settings).flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...Object.fromEntries(entries), GIT_CONFIG_COUNT: String(first + entries.length / 2) };
}

function failure([command]: string[], cause: string): ProblemError {
  const withoutPasswords = cause.trim().replace(/:\/\/[^/@\s]*@/g, '://');
  const fix = /returned error: 30\d/.test(cause)
    ? '. Credentials do not follow a redirect: use the URL that the repository has moved to.'
    : '';
  return new ProblemError('git-failed', `git ${command} failed: ${withoutPasswords}${fix}`);
}
