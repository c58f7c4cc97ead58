import { ClusterSummary, EntityMatch, Page } from '@plumbline/backstage-plugin-common';
import { nearNames } from '../matching/nearNames';
import { anywhereIn } from '../permissions/places';
import { ClusterView, itemsIn, objectsIn, ownersIn, suspectsIn } from '../views/ClusterView';
import { findingsIn } from '../views/findingsIn';
import { driftGaps, renderGaps } from '../views/gaps';
import { pullRequestsIn } from '../views/pullRequestsIn';
import { pullRequestState } from '../views/pullRequestState';
import { isRendered } from '../views/RenderedCluster';
import { PullRequestScope } from '../views/Scope';
import { unappliedIn } from '../views/unappliedIn';
import { pageOf, PageQuery } from './paging';

function matchIn({ entity, render, rendered }: ClusterView): EntityMatch | undefined {
  if (!entity || !render) {
    return undefined;
  }
  const { outcome, selector } = entity;
  if (outcome.status !== 'none') {
    return outcome;
  }
  const isByName = selector.entries.length === 0 && !selector.rollsUp;
  const unrendered = Map.groupBy(rendered.unrendered, ({ ref }) => ref.kind);
  return {
    ...outcome,
    ...(isByName && { nearNames: nearNames(selector.name, rendered.index) }),
    ...(unrendered.size > 0 && {
      unrendered: Object.fromEntries([...unrendered].map(([kind, all]) => [kind, all.length])),
    }),
  };
}

/** `GET /clusters`. */
export async function listClusters(
  scope: PullRequestScope,
  query: PageQuery,
): Promise<Page<ClusterSummary>> {
  const gaps = scope.views.flatMap(view => [...renderGaps(view), ...driftGaps(view)]);
  const page = pageOf(scope.views, view => [view.cluster.name], query, [
    ...scope.problems,
    ...gaps,
  ]);
  const shown = { ...scope, views: page.items };
  const pulls = pullRequestsIn(shown);
  const findings = Map.groupBy(await findingsIn(shown), ({ owner }) => owner.cluster);

  const items = page.items.map((view): ClusterSummary => {
    const { cluster, states, render, observation } = view;
    const objects = objectsIn(view);
    const checked = itemsIn(view, observation?.checked);
    const byState = Map.groupBy(findings.get(cluster.name) ?? [], ({ state }) => state);
    return {
      name: cluster.name,
      repository: cluster.repository,
      branch: cluster.branch ?? render?.branch,
      path: cluster.path,
      repositoryUrl: scope.hosts.repositoryUrl(cluster.repository),
      registeredBy: cluster.registeredBy,
      revision: render?.revision,
      ...states,
      pullRequests: pullRequestState(view),
      match: matchIn(view),
      restricted: scope.grants.read.conditions !== undefined,
      mayScan: scope.grants.scan.mayAllow(anywhereIn(cluster.name)),
      counts: {
        owners: ownersIn(view).length,
        renderedOwners: ownersIn(view).filter(isRendered).length,
        failedOwners: suspectsIn(view).filter(({ status }) => status === 'failed').length,
        objects: objects.length,
        unexpandedCharts: objects.filter(({ ref }) => view.rendered.isUnexpanded(ref)).length,
        checkedObjects: checked.length,
        unobservedObjects: itemsIn(view, observation?.unobserved).length,
        uncheckedValues: checked.reduce((sum, item) => sum + item.uncheckedValues, 0),
        pullRequests: pulls.filter(({ concerns }) => concerns.includes(cluster.name)).length,
        openFindings: byState.get('open')?.length ?? 0,
        acceptedFindings: byState.get('accepted')?.length ?? 0,
        heldFindings: byState.get('held')?.length ?? 0,
        unappliedChanges: unappliedIn(view).length,
      },
    };
  });
  return { ...page, items };
}
