import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { GitCommand, RunOptions } from './GitCommand';

/** `ulimit` counts blocks of 512 bytes, and must not raise a lower limit. Without the signal, git says what happened. */
const BOUNDED = `
  [ "$(ulimit -f)" != unlimited ] && [ "$(ulimit -f)" -le "$1" ] || ulimit -f "$1"
  shift
  trap '' XFSZ
  exec git "$@"
`;

/** Runs git so that it writes no file above a size, and so that an abort also ends its helpers, which wait for the remote. */
export class BoundedCommand extends GitCommand {
  constructor(
    directory: string,
    private readonly bytes: number,
  ) {
    super(directory);
  }

  override async attempt(args: string[], { env, input, signal }: RunOptions = {}) {
    signal?.throwIfAborted();
    const blocks = String(Math.ceil(this.bytes / 512));
    const child = spawn('/bin/sh', ['-c', BOUNDED, 'sh', blocks, '-C', this.directory, ...args], {
      env: { ...this.env, ...env },
      detached: true,
    });
    function end() {
      try {
        process.kill(-child.pid!, 'SIGTERM');
      } catch {
        // It has ended by itself.
      }
    }
    signal?.addEventListener('abort', end);
    try {
      child.stdin?.on('error', () => {}).end(input);
      const [[status], stdout, stderr] = await Promise.all([
        once(child, 'exit'),
        text(child.stdout),
        text(child.stderr),
      ]);
      signal?.throwIfAborted();
      return { status: (status as number | null) ?? 128, stdout, stderr };
    } finally {
      signal?.removeEventListener('abort', end);
    }
  }
}
