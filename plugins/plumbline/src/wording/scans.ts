import { ClusterSummary, ScanState } from '@plumbline/backstage-plugin-common';
import { oldestSuccess, scansOf } from '../data/scans';
import { Translate } from '../translation';
import { because, Statement } from './statement';
import { ago, clock } from './times';

/** The age of the oldest answer on show. */
export function describeAge(t: Translate, clusters: ClusterSummary[]): string | undefined {
  const oldest = oldestSuccess(clusters.flatMap(scansOf));
  return oldest && t('common.scan.age', { ago: ago(t, oldest) });
}

/** Why a scan of `subject` that has been tried is not current. */
export function describeOutage(t: Translate, scan: ScanState, subject: string): Statement[] {
  if (scan.stale && scan.lastSuccessAt) {
    const cause = scan.cause ?? t('common.scan.unfinished', { subject });
    const lead = t('common.scan.stale', { ago: ago(t, scan.lastSuccessAt) });
    return [{ tone: 'unknown', text: because(lead, cause) }];
  }
  if (scan.status === 'failed') {
    const lead = scan.failingSince
      ? t('common.scan.failedSince', { subject, time: clock(t, scan.failingSince) })
      : t('common.scan.failed', { subject });
    return [{ tone: 'danger', text: because(lead, scan.cause) }];
  }
  return [];
}

/** What is amiss with the scan of a cluster's repository. */
export function describeGitScan(t: Translate, { git }: ClusterSummary): Statement[] {
  if (git.status === 'never') {
    return [{ tone: 'unknown', text: t('common.scan.never') }];
  }
  if (git.status === 'unavailable') {
    return [{ tone: 'unknown', text: because(t('common.scan.unavailable'), git.cause) }];
  }
  return describeOutage(t, git, t('common.scan.repository'));
}
