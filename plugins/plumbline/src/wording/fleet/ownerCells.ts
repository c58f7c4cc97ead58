import { ClusterSummary, OwnerSummary } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { isRendered } from '../../data/coverage';
import { isCurrent } from '../../data/scans';
import { Translate } from '../../translation';
import { isSameOwner } from '../names';
import { commitsBehind, releasedOther } from '../owners';
import { Statement } from '../statement';
import { isToldByCounts } from './clusterCells';

/** How many objects it rendered, or that it did not. */
export function renderCell(t: Translate, owner: OwnerSummary): Statement {
  if (isRendered(owner)) {
    const text = t('fleet.kustomizations.rendered', { count: owner.objectCount });
    return { tone: 'plain', text };
  }
  return owner.status === 'failed'
    ? { tone: 'danger', text: t('fleet.kustomizations.failed') }
    : { tone: 'unknown', text: t('fleet.kustomizations.external') };
}

/** How far Flux is behind the source, where that is known. */
export function describeLag(t: Translate, owner: OwnerSummary): string | undefined {
  const count = commitsBehind(owner);
  const version = releasedOther(owner);
  if (version) {
    return t('common.chart.released', { version });
  }
  if (count === undefined) {
    return undefined;
  }
  return count > 0
    ? t('fleet.kustomizations.behind', { count })
    : t('fleet.kustomizations.upToDate');
}

/** Whether drift in any of its objects would have been found. `problems` are those of the clusters. */
function isChecked(owner: OwnerSummary, cluster: ClusterSummary, problems: Problem[]): boolean {
  const { ref, counts } = owner;
  const isInDoubt = problems.some(
    it => it.severity === 'error' && (it.owner ? isSameOwner(it.owner, ref) : !isToldByCounts(it)),
  );
  return (
    isCurrent(cluster.git) && counts.uncheckedObjects + counts.unexpandedCharts === 0 && !isInDoubt
  );
}

/** Its open findings. Zero is only "none known" while any of its objects is not checked. */
export function ownerDriftCell(
  t: Translate,
  owner: OwnerSummary,
  cluster: ClusterSummary | undefined,
  problems: Problem[],
): Statement {
  const count = owner.counts.openFindings;
  if (count > 0) {
    return { tone: 'warning', text: t('drift.verdict.drifted', { count }) };
  }
  if (!cluster || !isCurrent(cluster.drift) || !owner.live || !isRendered(owner)) {
    return { tone: 'unknown', text: t('fleet.cells.notChecked') };
  }
  return isChecked(owner, cluster, problems)
    ? { tone: 'plain', text: t('fleet.cells.noOpenDrift') }
    : { tone: 'unknown', text: t('fleet.cells.noneKnown') };
}
