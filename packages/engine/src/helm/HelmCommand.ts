import { execFile } from 'node:child_process';
import { access, constants, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { ExternalError } from '../ExternalError';
import { ProblemError } from '../ProblemError';

const SECONDS = 20;
const MEMORY_MIB = 2048;
const OUTPUT_MIB = 32;
/** The limit is on processor time, so that a busy machine fails no chart. The clock only ends what waits. */
const CLOCK_FACTOR = 6;
/** A core file would hold the values. Not every system can limit memory. */
const BOUNDED = `ulimit -c 0; ulimit -t "$1"; ulimit -d "$2" 2>/dev/null; shift 2; exec "$@"`;

/** How to run helm. */
export interface HelmOptions {
  /** By default `helm`, from PATH. */
  command?: string;
  /** The processor time of one run. */
  seconds?: number;
}

/** What helm printed. `error` may quote any value. */
export type HelmResult =
  { output: string; error?: undefined } | { output?: undefined; error: string };

/** The real helm, as a bounded child with an empty environment, in a folder that holds nothing but a chart. */
export class HelmCommand {
  #path?: string;

  constructor(private readonly options: HelmOptions) {}

  /** Where helm is. Until it has been found, every call looks again. */
  async locate(): Promise<string> {
    const { command = 'helm' } = this.options;
    const folders = command.includes('/') ? ['.'] : (process.env.PATH ?? '').split(delimiter);
    for (const folder of this.#path ? [] : folders.filter(Boolean)) {
      const path = resolve(folder, command);
      if (await isProgram(path)) {
        this.#path ??= path;
        break;
      }
    }
    if (!this.#path) {
      throw helmMissing(`${command} is not installed`);
    }
    return this.#path;
  }

  /** Runs `helm template`. The values go through a pipe, so they are in no file and no argument. */
  async template(archive: Uint8Array, values: string, args: string[]): Promise<HelmResult> {
    const helm = await this.locate();
    const folder = await mkdtemp(join(tmpdir(), 'plumbline-helm-'));
    try {
      await writeFile(join(folder, 'chart.tgz'), archive);
      // A helm that does not know the flag would let a chart send secret values out in DNS lookups.
      const command = [
        helm,
        'template',
        '--enable-dns=false',
        '--values=-',
        ...args,
        './chart.tgz',
      ];
      return await this.#run(command, folder, values);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  #run(command: string[], cwd: string, input: string): Promise<HelmResult> {
    const { seconds = SECONDS } = this.options;
    const bounds = [Math.ceil(seconds), MEMORY_MIB * 1024].map(String);
    const options = {
      cwd,
      env: {} as NodeJS.ProcessEnv,
      timeout: seconds * CLOCK_FACTOR * 1000,
      killSignal: 'SIGKILL' as const,
      maxBuffer: OUTPUT_MIB * 2 ** 20,
    };
    return new Promise((done, fail) => {
      const args = ['-c', BOUNDED, 'sh', ...bounds, ...command];
      const child = execFile('/bin/sh', args, options, (error, output, errors) => {
        if (!error) {
          done({ output });
        } else if (error.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
          fail(exceeded(`print ${OUTPUT_MIB} MiB`));
        } else if (/^(fatal error|runtime): .*(out of|cannot allocate) memory/m.test(errors)) {
          fail(exceeded(`use ${MEMORY_MIB} MiB of memory`));
        } else if (error.signal) {
          fail(exceeded(`run for ${seconds} seconds`));
        } else if (error.code === 126 || error.code === 127) {
          fail(helmMissing(`${command[0]} does not run with an empty environment`));
        } else if (errors.startsWith('Error: unknown flag: --enable-dns')) {
          fail(helmMissing(`${command[0]} is too old`));
        } else if (typeof error.code === 'number') {
          done({ error: errors });
        } else {
          fail(new Error(`helm could not be started: ${error.code}`));
        }
      });
      // helm may fail before it has read the values.
      child.stdin?.on('error', () => {}).end(input);
    });
  }
}

function isProgram(path: string): Promise<boolean> {
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
}

function exceeded(what: string): ProblemError {
  return new ProblemError(
    'limit-exceeded',
    `helm may ${what} for one chart. Look for a loop in its templates, or a value that makes one long.`,
  );
}

function helmMissing(cause: string): ProblemError {
  return new ExternalError(
    'helm-missing',
    `Charts are not expanded, since ${cause}. Put helm 3.14 or later on the PATH.`,
  );
}
