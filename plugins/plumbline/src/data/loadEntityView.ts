import { ClusterSummary } from '@plumbline/backstage-plugin-common';
import { PlumblineApi } from '../api';
import { ClusterView, EntityView, isMatched } from './EntityView';
import { listAll, Listing } from './listAll';
import { areReadAlike, Depth, loadClusters } from './loadClusters';

const NOT_ASKED = {
  owners: [],
  objects: [],
  findings: { items: [], complete: false, problems: [] },
};

function isUnchanged(cluster: ClusterSummary, view?: ClusterView): boolean {
  const { owners: _owners, objects: _objects, findings: _findings, ...summary } = view ?? {};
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
  const views = new Map(last?.clusters.items.map(view => [view.name, view]));
  const news = summaries.items.filter(cluster => !isUnchanged(cluster, views.get(cluster.name)));
  const wanted = news.filter(isMatched);
  // A list is of one cluster or of all, so a few with news are cheaper one by one.
  const isMost = wanted.length > summaries.items.filter(isMatched).length / 2;
  const groups =
    isMost && areReadAlike(wanted, depth) ? [wanted] : wanted.map(cluster => [cluster]);
  const [loaded, pullRequests] = await Promise.all([
    Promise.all(groups.map(clusters => loadClusters(api, entity, clusters, depth))),
    // Even without a match: a pull request may be about to add the entity.
    listAll(paging => api.listPullRequests({ entity, ...paging })),
  ]);
  news.forEach(cluster => views.set(cluster.name, { ...cluster, ...NOT_ASKED }));
  loaded.flat().forEach(view => views.set(view.name, view));
  const items = summaries.items.map(({ name }) => views.get(name)!);
  return { entity, clusters: { ...summaries, items }, pullRequests };
}
