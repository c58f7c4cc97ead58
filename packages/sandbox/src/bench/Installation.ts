import { strict as assert } from 'node:assert';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Backend, Probe } from '../backend/Backend';
import { startBackend } from '../backend/startBackend';
import { waitFor } from '../process/waitFor';
import { ENTRY } from './Fleet';
import { HostedFleet } from './HostedFleet';

/** What one scan of the repository took, from its start to its last write. */
export type Scan = Pick<Probe, 'cpuMs' | 'loopDelayMs'> & { ms: number; renders: number };

const DAY = { days: 1 };

function scansIn({ metrics }: Probe) {
  const sum = (name: string, where: Record<string, string>, field: 'value' | 'sum' = 'value') =>
    metrics
      .filter(it => it.name === name)
      .filter(it => Object.entries(where).every(([key, value]) => it.attributes[key] === value))
      .reduce((total, it) => total + it[field]!, 0);
  return {
    count: sum('plumbline.scan.duration', { task: 'git' }),
    ms: 1000 * sum('plumbline.scan.duration', { task: 'git' }, 'sum'),
    renders: ['render', 'diff'].reduce(
      (total, cache) => total + sum('plumbline.cache.lookups', { cache, result: 'miss' }),
      0,
    ),
  };
}

/** A backend process of its own, on SQLite, that scans one fleet when it starts and when it is asked to. */
export class Installation {
  /** Gives it once its first scan, with no mirror, database or thread, has ended. */
  static async start({ gitea, remote }: HostedFleet, entities: object[] = []) {
    const plumbline = {
      clusters: { prod: { repository: remote.url, path: ENTRY } },
      workers: { memory: 512 },
      schedule: { git: { frequency: DAY, timeout: DAY } },
    };
    const config = { plumbline, integrations: { gitea: [gitea.integration] } };
    const installation = new Installation(await startBackend({ config, entities }));
    const started = await installation.backend.probe();
    return { installation, cold: await installation.#scanSince({ ...started, metrics: [] }) };
  }

  private constructor(readonly backend: Backend) {}

  /** One list of the API. */
  async list<Item>(path: string): Promise<{ items: Item[]; totalItems: number }> {
    const page = await (await fetch(`${this.backend.url}/${path}`)).json();
    assert(page.items, `${path}: ${JSON.stringify(page)}`);
    return page;
  }

  async scan(): Promise<Scan> {
    const before = await this.backend.probe();
    await fetch(`${this.backend.url}/scans`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ cluster: 'prod' }),
    });
    return this.#scanSince(before);
  }

  get databaseBytes(): number {
    return statSync(join(this.backend.folder, 'database/plumbline.sqlite')).size;
  }

  async #scanSince(before: Probe): Promise<Scan> {
    const earlier = scansIn(before);
    const after = await waitFor(
      'a scan',
      async () => {
        const probe = await this.backend.probe({ keepDelays: true });
        return scansIn(probe).count > earlier.count && probe;
      },
      { timeoutMs: 1_800_000 },
    );
    const { ms, renders } = scansIn(after);
    return {
      ms: ms - earlier.ms,
      renders: renders - earlier.renders,
      cpuMs: after.cpuMs - before.cpuMs,
      loopDelayMs: after.loopDelayMs,
    };
  }
}
