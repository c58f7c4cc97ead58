import { ClusterSummary, ScanState } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import {
  holdsNothing,
  isBlind,
  isFullyChecked,
  isFullyRendered,
  objectsToCheck,
} from '../../data/coverage';
import { isCurrent } from '../../data/scans';
import { Translate } from '../../translation';
import { Statement, unknown } from '../statement';
import { ago, clock } from '../times';

/** The three scans of a cluster, by their keys in its summary. */
export const SCAN_KINDS = ['git', 'pullRequests', 'drift'] as const;

const plain = (text: string): Statement => ({ tone: 'plain', text });

function share(t: Translate, part: number, whole: number): string {
  return t('fleet.cells.share', { part: String(part), whole: String(whole) });
}

/** Whether a problem only repeats what its cluster's counts and scan states tell. */
export function isToldByCounts({ code }: Problem): boolean {
  return /^(unobserved|not-scanned|scan-.*)$/.test(code);
}

/** The blind clusters first, then those with the most drift. */
export function blindFirst(clusters: ClusterSummary[]): ClusterSummary[] {
  return [...clusters].sort(
    (a, b) =>
      Number(isBlind(b)) - Number(isBlind(a)) ||
      b.counts.openFindings - a.counts.openFindings ||
      a.name.localeCompare(b.name),
  );
}

/** `11 of 12` owners. */
export function renderedCell(t: Translate, cluster: ClusterSummary): Statement {
  const { git, counts } = cluster;
  if (!git.lastSuccessAt) {
    return unknown(git.status === 'never' ? t('fleet.cells.waiting') : t('fleet.cells.unknown'));
  }
  if (counts.owners === 0) {
    return holdsNothing(cluster)
      ? plain(t('fleet.cells.nothingHere'))
      : unknown(t('fleet.cells.noneKnown'));
  }
  const text = share(t, counts.renderedOwners, counts.owners);
  if (counts.failedOwners > 0) {
    return { tone: 'danger', text };
  }
  return isFullyRendered(cluster) ? plain(text) : unknown(text);
}

/** `512 of 518` objects, or why none was. */
export function checkedCell(t: Translate, cluster: ClusterSummary): Statement {
  const { drift, counts } = cluster;
  if (holdsNothing(cluster)) {
    return plain(t('fleet.cells.nothingHere'));
  }
  if (drift.status === 'unavailable') {
    return unknown(t('fleet.cells.noConnection'));
  }
  if (drift.status === 'never') {
    return unknown(t('fleet.cells.waiting'));
  }
  const whole = objectsToCheck(cluster);
  if (!drift.lastSuccessAt || whole === 0) {
    return unknown(t('fleet.cells.notChecked'));
  }
  const text = share(t, counts.checkedObjects, whole);
  return isCurrent(drift) && counts.checkedObjects === whole ? plain(text) : unknown(text);
}

/** The open findings. Only a whole check that holds nothing back is clean, and only in a list that is `complete`. */
export function driftCell(t: Translate, cluster: ClusterSummary, complete: boolean): Statement {
  const { drift, counts, restricted } = cluster;
  if (counts.openFindings > 0) {
    return { tone: 'warning', text: t('drift.verdict.drifted', { count: counts.openFindings }) };
  }
  if (holdsNothing(cluster)) {
    return complete ? plain(t('fleet.cells.none')) : unknown(t('fleet.cells.noneKnown'));
  }
  if (drift.status === 'failed' || drift.stale) {
    return unknown(t('fleet.cells.unknown'));
  }
  if (!isCurrent(drift) || counts.checkedObjects === 0) {
    return unknown(t('fleet.cells.notChecked'));
  }
  if (!complete || !isFullyChecked(cluster)) {
    return unknown(t('fleet.cells.noneKnown'));
  }
  if (counts.acceptedFindings + counts.heldFindings > 0) {
    return plain(t('fleet.cells.noOpenDrift'));
  }
  return { tone: restricted ? 'plain' : 'clean', text: t('fleet.cells.noDrift') };
}

/** So many pull requests. Zero is "none" only when the forge has answered, and the count is `sure`. */
export function pendingCell(
  t: Translate,
  count: number,
  { forge, sure }: { forge?: ScanState; sure: boolean },
): Statement {
  if (count > 0) {
    const text = t('fleet.cells.pullRequests', { count });
    return forge && isCurrent(forge) ? plain(text) : unknown(text);
  }
  if (!forge || !isCurrent(forge)) {
    return unknown(t('fleet.cells.unknown'));
  }
  return sure ? plain(t('fleet.cells.none')) : unknown(t('fleet.cells.noneKnown'));
}

/** A scan's age or, if it is not current, its state. */
export function scanCell(t: Translate, scan: ScanState): Statement {
  const { status, stale, lastSuccessAt, failingSince } = scan;
  if (status === 'failed') {
    const text = failingSince
      ? t('fleet.scans.failedSince', { time: clock(t, failingSince) })
      : t('fleet.scans.failed');
    return { tone: 'danger', text };
  }
  if (status === 'unavailable') {
    return unknown(t('fleet.scans.unavailable'));
  }
  if (!lastSuccessAt) {
    return unknown(t('fleet.scans.never'));
  }
  const age = ago(t, lastSuccessAt);
  return stale ? unknown(t('fleet.scans.stale', { ago: age })) : plain(age);
}
