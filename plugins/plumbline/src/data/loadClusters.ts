import { ClusterSummary, FindingSummary, ListProblem } from '@plumbline/backstage-plugin-common';
import { PlumblineApi } from '../api';
import { ClusterView, isRollUp } from './EntityView';
import { listAll, Listing } from './listAll';

/** `full` reads every list to its end, but no objects of a roll-up. `brief` reads only the first objects, and of a roll-up one finding. */
export type Depth = 'brief' | 'full';

const BRIEF_LIMIT = 100;

const isError = ({ severity }: ListProblem) => severity === 'error';

const isCut = (cluster: ClusterSummary, depth: Depth) =>
  depth === 'brief' && !isRollUp(cluster) && cluster.counts.objects > BRIEF_LIMIT;

/** A cluster's part of a list. A gap that is not known to lie in other clusters is its own too. */
function shareOf(findings: Listing<FindingSummary>, name: string): Listing<FindingSummary> {
  const problems = findings.problems.filter(({ cluster = name }) => cluster === name);
  const areGapsKnown = !findings.isTorn && findings.problems.some(isError);
  return {
    items: findings.items.filter(({ owner }) => owner.cluster === name),
    complete: findings.complete || (areGapsKnown && !problems.some(isError)),
    problems,
  };
}

/** Whether one request a list gives each of these clusters what its own would. */
export function areReadAlike(clusters: ClusterSummary[], depth: Depth): boolean {
  return new Set(clusters.map(isRollUp)).size === 1 && !clusters.some(it => isCut(it, depth));
}

/** Reads the lists of an entity in one cluster that deploys it, or at once in several that {@link areReadAlike}. */
export async function loadClusters(
  api: PlumblineApi,
  entity: string,
  clusters: ClusterSummary[],
  depth: Depth,
): Promise<ClusterView[]> {
  const [first] = clusters;
  const scope = { entity, cluster: clusters.length === 1 ? first.name : undefined };
  const readObjects = () =>
    isCut(first, depth)
      ? api.listObjects({ ...scope, limit: BRIEF_LIMIT })
      : listAll(paging => api.listObjects({ ...scope, ...paging }));
  const [owners, objects, findings] = await Promise.all([
    // All of them: the one that is not ready may be the last.
    listAll(paging => api.listOwners({ ...scope, ...paging })),
    isRollUp(first) ? { items: [] } : readObjects(),
    // Any of them may be on the version. A roll-up has none, and one finding brings along whether the list is complete.
    isRollUp(first) && depth === 'brief'
      ? api.listFindings({ ...scope, limit: 1 })
      : listAll(paging => api.listFindings({ ...scope, ...paging })),
  ]);
  return clusters.map(cluster => ({
    ...cluster,
    owners: owners.items.filter(({ ref }) => ref.cluster === cluster.name),
    objects: objects.items.filter(({ owner }) => owner.cluster === cluster.name),
    findings: shareOf(findings, cluster.name),
  }));
}
