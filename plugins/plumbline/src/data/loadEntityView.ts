import { ClusterSummary, ListQuery, Page } from '@plumbline/backstage-plugin-common';
import { PlumblineApi } from '../api';
import { ClusterView, EntityView, isMatched, isRollUp } from './EntityView';
import { listAll, Listing } from './listAll';

/** `full` reads every list to its end, but no objects of a roll-up. `brief` reads only the first objects, and of a roll-up one finding. */
export type Depth = 'brief' | 'full';

const BRIEF_LIMIT = 100;
const NOT_ASKED = { items: [], complete: false, problems: [] };

/** Cluster by cluster, so that one which is down, or huge, takes nothing from the others. */
async function loadCluster(
  api: PlumblineApi,
  entity: string,
  cluster: ClusterSummary,
  depth: Depth,
): Promise<ClusterView> {
  if (!isMatched(cluster)) {
    return { ...cluster, owners: [], objects: [], findings: NOT_ASKED };
  }
  const scope = { entity, cluster: cluster.name };
  const read = <Item>(list: (query: ListQuery) => Promise<Page<Item>>, limit: number) =>
    depth === 'brief'
      ? list({ ...scope, limit })
      : listAll(paging => list({ ...scope, ...paging }));
  const [owners, objects, findings] = await Promise.all([
    // All of them: the one that is not ready may be the last.
    listAll(paging => api.listOwners({ ...scope, ...paging })),
    isRollUp(cluster) ? NOT_ASKED : read(query => api.listObjects(query), BRIEF_LIMIT),
    // Any of them may be on the version. A roll-up has none, and one finding brings along whether the list is complete.
    isRollUp(cluster)
      ? read(query => api.listFindings(query), 1)
      : listAll(paging => api.listFindings({ ...scope, ...paging })),
  ]);
  return { ...cluster, owners: owners.items, objects: objects.items, findings };
}

function isUnchanged(view: ClusterView, cluster: ClusterSummary): boolean {
  const { owners: _owners, objects: _objects, findings: _findings, ...summary } = view;
  return JSON.stringify(summary) === JSON.stringify(cluster);
}

/** Loads the lists behind these cluster summaries. Those of a cluster without news are taken from the `last` view. */
export async function loadEntityView(
  api: PlumblineApi,
  entity: string,
  summaries: Listing<ClusterSummary>,
  depth: Depth,
  last?: EntityView,
): Promise<EntityView> {
  const known = new Map(last?.clusters.items.map(view => [view.name, view]));
  const viewOf = async (cluster: ClusterSummary) => {
    const view = known.get(cluster.name);
    return view && isUnchanged(view, cluster) ? view : loadCluster(api, entity, cluster, depth);
  };
  const [items, pullRequests] = await Promise.all([
    Promise.all(summaries.items.map(viewOf)),
    // Even without a match: a pull request may be about to add the entity.
    listAll(paging => api.listPullRequests({ entity, ...paging })),
  ]);
  return { entity, clusters: { ...summaries, items }, pullRequests };
}
