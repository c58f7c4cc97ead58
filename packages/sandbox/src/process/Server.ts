import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { groupsOf } from './groupsOf';
import { RunOptions } from './run';
import { waitFor } from './waitFor';

/** A server to start, and how to tell that it is ready. */
export type ServerOptions = Omit<RunOptions, 'input'> & {
  /** Names it in errors, and names its log. */
  name: string;
  program: string;
  args: string[];
  isReady: () => Promise<unknown>;
  timeoutMs?: number;
  /** For one that must tidy up before its workspace closes, and does so at once on this signal. */
  closeWith?: NodeJS.Signals;
};

function signalGroups(groups: number[], signal: NodeJS.Signals) {
  for (const group of groups) {
    try {
      process.kill(-group, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') {
        throw error;
      }
    }
  }
}

/** A server's process, which can be made to crash or to hang, and started again on the same state and port. */
export class Server {
  private child?: ChildProcess;
  private frozen: number[] = [];
  private end = new AbortController();

  constructor(
    private readonly options: ServerOptions,
    /** The path of the file that holds its output. */
    readonly log: string,
    private readonly workspace: { isClosed(): boolean; groupsChanged(): void },
  ) {}

  /** Fires when its latest process is gone, with the end of its log as the reason. */
  get ended(): AbortSignal {
    return this.end.signal;
  }

  /** Nothing while it is down. */
  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** The process groups that would not end by themselves. */
  get groups(): number[] {
    return this.pid === undefined ? [] : [...new Set([this.pid, ...this.frozen])];
  }

  /** Starts it, unless it runs, and waits until it is ready. */
  async start(): Promise<void> {
    const { name, isReady, timeoutMs } = this.options;
    if (this.workspace.isClosed()) {
      throw new Error(`Cannot start ${name}: its workspace is closed`);
    }
    if (this.pid === undefined) {
      this.spawn();
    }
    await waitFor(name, isReady, { signal: this.ended, timeoutMs });
  }

  /** Kills it and all that it started, with no chance to tidy up. */
  async kill(): Promise<void> {
    this.freeze();
    signalGroups(this.frozen, 'SIGKILL');
    await this.exited();
  }

  /** Asks it to end, and waits until it has. */
  async terminate(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.thaw();
    this.child?.kill(signal);
    await this.exited();
  }

  /** Lets it tidy up, if it must, before it is killed. */
  async prepareToClose(): Promise<void> {
    if (this.options.closeWith) {
      await this.terminate(this.options.closeWith);
    }
  }

  /** Does what Ctrl-C in its terminal would. */
  interrupt(): void {
    signalGroups(this.groups, 'SIGINT');
  }

  /** Makes it hang: the kernel still takes connections for it, and nothing answers. */
  freeze(): void {
    if (this.pid !== undefined) {
      // It must start no more children while they are listed.
      signalGroups([this.pid], 'SIGSTOP');
      this.frozen = groupsOf(this.pid);
      this.workspace.groupsChanged();
      signalGroups(this.frozen, 'SIGSTOP');
    }
  }

  /** Lets it go on from where it was frozen. */
  thaw(): void {
    signalGroups(this.frozen.splice(0), 'SIGCONT');
    this.workspace.groupsChanged();
  }

  /** Waits until it is gone. */
  async exited(): Promise<void> {
    if (this.child?.pid !== undefined) {
      this.child.ref();
      await once(this.child, 'exit');
    }
  }

  private spawn() {
    const { name, program, args, cwd, env = process.env, uid, gid } = this.options;
    const output = openSync(this.log, 'a');
    const child = spawn(program, args, {
      ...{ cwd, env, uid, gid },
      detached: true,
      stdio: ['ignore', output, output],
    });
    closeSync(output);
    child.unref();

    const end = new AbortController();
    child.on('error', error => end.abort(new Error(`Cannot start ${name}: ${error.message}`)));
    child.on('exit', (code, signal) => {
      this.child = undefined;
      this.frozen = [];
      this.workspace.groupsChanged();
      const lines = this.workspace.isClosed() ? [] : readFileSync(this.log, 'utf8').split('\n');
      const tail = lines.slice(-50).join('\n');
      end.abort(new Error(`${name} ended with ${signal ?? `status ${code}`}\n${tail}`));
    });
    this.child = child;
    this.end = end;
    this.workspace.groupsChanged();
  }
}
