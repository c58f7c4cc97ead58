import { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import { Knex } from 'knex';
import { Settings } from '../config/Settings';
import { KubernetesClusters } from '../connections/KubernetesClusters';
import { failScan, ScanKey, Ticket } from '../database/scans';
import { ScanFetcher } from '../fetch/ScanFetcher';
import { GitHosts } from '../forges/GitHosts';
import { Metrics } from '../metrics/Metrics';
import { EnginePool } from '../worker/EnginePool';
import { Mirrors } from './Mirrors';

/** What every scan works with. */
export interface ScanServices {
  db: Knex;
  engine: EnginePool;
  hosts: GitHosts;
  kubernetes: KubernetesClusters;
  logger: LoggerService;
  metrics: Metrics;
  mirrors: Mirrors;
  settings: Settings;
}

/** What one run of a scan works with. */
export interface ScanContext extends ScanServices {
  /** Aborts when time is up, and with `shutdown`. */
  signal: AbortSignal;
  /** Aborts when the backend stops, or a registration that the run began with no longer stands. */
  shutdown: AbortSignal;
  fetcher: ScanFetcher;
  /** Asks for another scan, if the configuration calls for it. */
  request(scan: ScanKey): Promise<void>;
}

/** knex begins its message with the whole statement, on SQLite with all its values. */
const STATEMENT = /^((insert into|update|delete from|select) .*|COMMIT;) - /s;

/** Records why scans failed. One that a shutdown cut short has not failed: it stays asked for. */
export async function recordFailure(context: ScanContext, tickets: Ticket[], error: unknown) {
  if (context.shutdown.aborted) {
    return;
  }
  for (const ticket of tickets) {
    const key = `plumbline.schedule.${ticket.kind === 'drift' ? 'drift' : 'git'}.timeout`;
    const cause = context.signal.aborted
      ? `The scan ran out of time. If it needs more, raise ${key}.`
      : toError(error).message.replace(STATEMENT, 'The database failed: ');
    context.metrics.countFailure(ticket);
    context.logger.warn(`The ${ticket.kind} scan of ${ticket.cluster} failed: ${cause}`);
    await failScan(context.db, ticket, cause);
  }
}
