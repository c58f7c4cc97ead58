import { readFile } from 'node:fs/promises';
import { Server } from '../process/Server';
import { Workspace } from '../process/Workspace';

/** What a backend's process has used and done since it started. */
export type Probe = {
  /** Of all its threads, without its children. */
  cpuMs: number;
  residentBytes: number;
  peakResidentBytes: number;
  /** The statements that the plugin and its scheduler have sent to the database. */
  queries: number;
  /** How late a timer of 1 ms was, since the probe before. */
  loopDelayMs: { p50: number; p99: number; max: number };
  /** Each series. The value of a histogram is its count. */
  metrics: { name: string; attributes: Record<string, unknown>; value: number; sum?: number }[];
};

/** A running backend that has the plugin and no other. */
export class Backend {
  constructor(
    private readonly workspace: Workspace,
    readonly server: Server,
    private readonly origin: string,
  ) {}

  /** The base of the plugin's API. */
  get url(): string {
    return `${this.origin}/api/plumbline`;
  }

  /** Holds `cache`, its working directory, `tmp`, and SQLite's `database`. */
  get folder(): string {
    return this.workspace.path;
  }

  /** Asks the process about itself. With `keepDelays`, the next probe's delays do not start here. */
  async probe({ keepDelays = false } = {}): Promise<Probe> {
    const response = await fetch(`${this.origin}/probe${keepDelays ? '?keep' : ''}`);
    if (!response.ok) {
      throw new Error(`The probe failed: ${await response.text()}`);
    }
    return (await response.json()) as Probe;
  }

  /** All that it has logged, in every life. A notification that it sends is an entry `{ notification }`. */
  async readLog(): Promise<Record<string, unknown>[]> {
    const lines = (await readFile(this.server.log, 'utf8')).split('\n').slice(0, -1);
    return lines.map(line => (/^\{.*\}$/.test(line) ? JSON.parse(line) : { message: line }));
  }

  /** Kills it and removes its folder. */
  async stop(): Promise<void> {
    await this.server.kill();
    await this.workspace.close();
  }
}
