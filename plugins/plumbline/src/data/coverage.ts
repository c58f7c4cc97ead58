import { ClusterSummary, OwnerSummary } from '@plumbline/backstage-plugin-common';
import { isCurrent } from './scans';

/** Whether no drift scan has anything to say of a cluster, so that not even a zero may be shown. */
export function isUnchecked({ drift, counts }: ClusterSummary): boolean {
  return drift.status === 'unavailable' || drift.status === 'never' || counts.checkedObjects === 0;
}

/** What Git has now, or what the last drift scan met if that is more. */
export function objectsToCheck({ counts }: ClusterSummary): number {
  return Math.max(counts.objects, counts.checkedObjects + counts.unobservedObjects);
}

/** Whether it is certain which owners are in view, and each rendered, at a recent commit. */
export function isFullyRendered({ git, counts, match }: ClusterSummary): boolean {
  const isInDoubt =
    match?.status === 'none'
      ? match.unrendered !== undefined
      : match?.status === 'ambiguous' || match?.status === 'bad-annotation';
  return (
    !isInDoubt &&
    isCurrent(git) &&
    counts.failedOwners === 0 &&
    counts.renderedOwners === counts.owners
  );
}

/** Whether drift in any object in view would have been found. */
export function isFullyChecked(cluster: ClusterSummary): boolean {
  return (
    isFullyRendered(cluster) &&
    isCurrent(cluster.drift) &&
    cluster.counts.unexpandedCharts === 0 &&
    cluster.counts.checkedObjects === objectsToCheck(cluster)
  );
}

/** Whether it is certain that the filters leave nothing in this cluster. */
export function holdsNothing(cluster: ClusterSummary): boolean {
  const { owners, objects, openFindings } = cluster.counts;
  return isFullyRendered(cluster) && owners + objects + openFindings === 0;
}

/** Whether anything in view goes unseen: in Git, on the forge or live. */
export function isBlind(cluster: ClusterSummary): boolean {
  return !isCurrent(cluster.pullRequests) || !(holdsNothing(cluster) || isFullyChecked(cluster));
}

/** Whether an owner's objects are known. */
export function isRendered({ status }: OwnerSummary): boolean {
  return status === 'rendered' || status === 'partial';
}
