import { ListProblem, ScanState } from '@plumbline/backstage-plugin-common';
import { ScanKind, ScanRow } from '../database/scans';

const MISSED_INTERVALS = 3;

const SUBJECTS: Record<ScanKind, string> = {
  git: 'The owners',
  pullRequests: 'The pull requests',
  drift: 'The live objects',
};

/** The state of a scan that is meant to run every `frequency` milliseconds. */
export function scanState(row: ScanRow | undefined, frequency: number, now: Date): ScanState {
  const scanning = row !== undefined && row.requested_generation > row.finished_generation;
  if (row?.unavailable) {
    return { status: 'unavailable', scanning, stale: false, cause: row.cause ?? undefined };
  }
  const lastSuccessAt = row?.last_success_at ?? undefined;
  const status = lastSuccessAt ? 'ok' : 'never';
  return {
    status: row?.failing_since ? 'failed' : status,
    scanning,
    stale:
      lastSuccessAt !== undefined &&
      now.getTime() - Date.parse(lastSuccessAt) > MISSED_INTERVALS * frequency,
    lastSuccessAt,
    failingSince: row?.failing_since ?? undefined,
    cause: row?.cause ?? undefined,
  };
}

/** Why an answer from a scan in this state is not the whole truth. */
export function scanProblems(cluster: string, kind: ScanKind, state: ScanState): ListProblem[] {
  const problem = (code: string, predicate: string): ListProblem[] => [
    { code, severity: 'error', message: `${SUBJECTS[kind]} of ${cluster} ${predicate}`, cluster },
  ];
  switch (state.status) {
    case 'never':
      return problem('not-scanned', 'are waiting for the first scan.');
    case 'unavailable':
      return problem('scan-unavailable', `are not scanned: ${state.cause}.`);
    case 'failed':
      return problem('scan-failed', `could not be scanned: ${state.cause}`);
    default:
      return state.stale
        ? problem('scan-stale', `were last scanned at ${state.lastSuccessAt}.`)
        : [];
  }
}
