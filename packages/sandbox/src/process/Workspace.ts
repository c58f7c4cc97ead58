import { ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Server, ServerOptions } from './Server';

// Each line of input lists the process groups that are alive. The input ends when we close it, and
// also when this process dies in a way that no handler sees, as a jest worker may.
const JANITOR = `
  while read -r line; do groups=$line; done
  for group in $groups; do kill -s KILL -- "-$group"; done
  rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }
`;

/** A temporary folder and the servers that keep their state in it. Neither outlives this process. */
export class Workspace {
  private static readonly open = new Set<Workspace>();

  readonly path: string;
  private readonly janitor: ChildProcess;
  private readonly servers = new Set<Server>();
  private closing?: Promise<void>;

  /** Closes every workspace of this process, those that are still starting their servers too. */
  static async closeAll(): Promise<void> {
    await Promise.all([...Workspace.open].map(workspace => workspace.close()));
  }

  constructor(name: string, parent = tmpdir()) {
    this.path = mkdtempSync(join(parent, `plumbline-${name}-`));
    this.janitor = spawn('sh', ['-c', JANITOR, 'janitor', this.path], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.janitor.unref();
    (this.janitor.stdin as Socket).unref();
    Workspace.open.add(this);
  }

  /** Runs `setUp`, and closes the workspace if that fails. */
  async closeOnFailure<Result>(setUp: () => Promise<Result>): Promise<Result> {
    try {
      return await setUp();
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** The path of the file that holds a server's output. */
  logOf(name: string): string {
    return join(this.path, `${name}.log`);
  }

  /** Starts a server and waits until it is ready. */
  async startServer(options: ServerOptions): Promise<Server> {
    const server = new Server(options, this.logOf(options.name), {
      isClosed: () => this.closing !== undefined,
      groupsChanged: () => this.tellJanitor(),
    });
    this.servers.add(server);
    await server.start();
    return server;
  }

  /** Kills the servers and removes the folder. */
  close(): Promise<void> {
    this.closing ??= (async () => {
      await Promise.all([...this.servers].map(server => server.prepareToClose()));
      this.janitor.ref();
      this.janitor.stdin?.end();
      await Promise.all([once(this.janitor, 'exit'), ...[...this.servers].map(it => it.exited())]);
      Workspace.open.delete(this);
    })();
    return this.closing;
  }

  private tellJanitor() {
    if (this.janitor.stdin?.writable) {
      this.janitor.stdin.write(`${[...this.servers].flatMap(it => it.groups).join(' ')}\n`);
    }
  }
}
