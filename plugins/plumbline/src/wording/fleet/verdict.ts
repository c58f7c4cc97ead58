import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import { holdsNothing, isBlind } from '../../data/coverage';
import { Listing } from '../../data/listAll';
import { isCurrent } from '../../data/scans';
import { Translate } from '../../translation';
import { someOf, Statement } from '../statement';
import { driftCell, isToldByCounts } from './clusterCells';

/** Whether the list's gaps are known to lie in other clusters than this one. */
export function isCompleteFor(
  { name }: ClusterSummary,
  { items, complete, problems }: Listing<ClusterSummary>,
): boolean {
  const untold = problems.filter(it => it.severity === 'error' && !isToldByCounts(it));
  const isExplained = untold.length > 0 || items.some(isBlind);
  return complete || (isExplained && untold.every(({ owner }) => owner && owner.cluster !== name));
}

/** Where we are blind, in a line. */
export function judgeSight(t: Translate, clusters: Listing<ClusterSummary>): Statement {
  const { items, complete } = clusters;
  const blind = items.filter(isBlind);
  if (blind.length > 0) {
    const text =
      items.length === 1
        ? t('fleet.clusters.blindAlone', { cluster: blind[0].name })
        : t('fleet.clusters.blind', { count: blind.length, total: String(items.length) });
    return { tone: 'unknown', text };
  }
  if (!complete) {
    return { tone: 'unknown', text: t('fleet.clusters.inDoubt') };
  }
  if (items.some(({ restricted }) => restricted)) {
    return { tone: 'plain', text: t('fleet.clusters.seenInView') };
  }
  return {
    tone: 'plain',
    text: items.every(holdsNothing)
      ? t('fleet.clusters.nothingDeployed')
      : t('fleet.clusters.seen'),
  };
}

/** Where the drift is, in a line. Nothing when nothing is deployed. */
export function judgeFleetDrift(
  t: Translate,
  { items, complete }: Listing<ClusterSummary>,
): Statement | undefined {
  const drifted = items
    .filter(({ counts }) => counts.openFindings > 0)
    .sort((a, b) => b.counts.openFindings - a.counts.openFindings);
  if (drifted.length > 0) {
    const count = drifted.reduce((sum, { counts }) => sum + counts.openFindings, 0);
    const clusters = someOf(
      t,
      drifted.map(({ name }) => name),
    );
    return { tone: 'warning', text: t('fleet.clusters.drifted', { count, clusters }) };
  }
  const deployed = items.filter(cluster => !holdsNothing(cluster));
  const cells = deployed.map(cluster => driftCell(t, cluster, complete));
  if (cells.some(({ tone }) => tone === 'unknown')) {
    const checked = deployed.some(c => isCurrent(c.drift) && c.counts.checkedObjects > 0);
    const text = checked ? t('fleet.clusters.noDriftSeen') : t('fleet.clusters.driftUnknown');
    return { tone: 'unknown', text };
  }
  return cells.find(({ tone }) => tone !== 'clean') ?? cells[0];
}

/** That every Kustomization has an entity, as far as the user may see. */
export function describeAllClaimed(t: Translate, clusters: ClusterSummary[]): string {
  return t(
    `fleet.coverage.unclaimed.${clusters.some(it => it.restricted) ? 'noneVisible' : 'none'}`,
  );
}
