import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { EntitySummary, Page } from '@plumbline/backstage-plugin-common';
import { ObjectRef } from '@plumbline/model';
import { teamsOf } from '../catalog/deployables';
import { isHelmRelease } from '../matching/kinds';
import { ClusterView, itemsIn, objectsIn, ownersIn } from '../views/ClusterView';
import { findingsIn } from '../views/findingsIn';
import { renderGaps } from '../views/gaps';
import { viewFor } from '../views/narrow';
import { PendingDiffs } from '../views/PendingDiffs';
import { diffGaps, listGaps } from '../views/pullRequestGaps';
import {
  breaksIt,
  pullRequestsIn,
  PullRequestView,
  pullRequestWith,
} from '../views/pullRequestsIn';
import { PullRequestScope } from '../views/Scope';
import { Claim, readClaims } from './claims';
import { inTurns, oneByOne } from './inTurns';
import { isUnchecked } from './isUnchecked';
import { pageOf, PageQuery } from './paging';

/** The graver come later. */
const STATUSES = ['new', 'matched', 'ambiguous', 'bad-annotation'] as const;

/** Gives the pull requests that change an entity or break it, each with its changes. */
function reachIn(scope: PullRequestScope, view: ClusterView, pulls: PullRequestView[]) {
  const pending = PendingDiffs.of(scope.pulls, view);
  const ids = new Set(pulls.filter(it => it.targets.includes(view)).map(({ id }) => id));
  const broken = [...ids].filter(id => pending.diffs.get(id)!.problems.some(breaksIt));
  return ({ match }: Claim) =>
    [...new Set([...pending.near(match), ...broken])]
      .filter(id => ids.has(id))
      .map(id => ({ id, part: pending.partOf(id, match) }))
      .filter(({ part }) => part.changes.length > 0 || part.problems.some(breaksIt));
}

/** An external owner stands for its objects, unless it counts as a chart. */
const isUnknown = (view: ClusterView, ref: ObjectRef) =>
  isUnchecked(view, ref) ||
  (view.rendered.owner(ref)?.status === 'external' && !isHelmRelease(ref));

/** The counts of one entity in one cluster. `open` has the ids of the open findings. */
function countsIn(view: ClusterView, open: Set<string>) {
  const objects = objectsIn(view);
  return {
    charts: objects.filter(({ ref }) => view.rendered.isUnexpanded(ref)).length,
    unchecked: objects.filter(({ ref }) => isUnknown(view, ref)).length,
    drifted: itemsIn(view, view.findings).filter(({ id }) => open.has(id)).length,
  };
}

/** `GET /entities`, of these entities. */
export async function listEntities(
  scope: PullRequestScope,
  query: PageQuery & { pullRequest?: string },
  entities: Entity[],
): Promise<Page<EntitySummary>> {
  const pulls = pullRequestsIn(scope);
  const asked = query.pullRequest && pullRequestWith(query.pullRequest, pulls);
  const findings = await findingsIn(scope);
  const open = new Set(findings.filter(({ state }) => state === 'open').map(({ id }) => id));
  const rows = await oneByOne(scope.views, view => {
    const reach = reachIn(scope, view, pulls);
    return readClaims(view, entities, claim => {
      const { entity, match } = claim;
      const reached = reach(claim);
      const isNew = reached.some(({ part }) => part.changes.length > 0);
      const status = match.outcome.status === 'none' && isNew ? 'new' : match.outcome.status;
      return status === 'none' || status === 'opted-out'
        ? []
        : { entity, status, reached, view, selector: match.selector };
    });
  });

  const isAsked = ({ id }: { id: string }) => !asked || id === asked.id;
  const listed = [...Map.groupBy(rows, row => row.entity)].filter(
    ([, own]) => !asked || own.some(row => row.reached.some(isAsked)),
  );
  const gaps = asked
    ? [...asked.targets.flatMap(listGaps), ...diffGaps(asked), ...asked.problems]
    : [
        ...scope.views.flatMap(renderGaps),
        ...scope.views.flatMap(listGaps),
        ...pulls.flatMap(diffGaps),
      ];
  const page = pageOf(listed, ([entity]) => [stringifyEntityRef(entity)], query, [
    ...scope.problems,
    ...gaps,
  ]);
  const items = await inTurns(page.items, ([entity, own]): EntitySummary => {
    const views = own.map(({ view, selector }) => viewFor(view, selector));
    const owners = views.flatMap(ownersIn);
    const counts = views.map(view => countsIn(view, open));
    const reached = own.flatMap(row => row.reached);
    const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
    return {
      ref: stringifyEntityRef(entity),
      teams: teamsOf(entity),
      status: STATUSES.findLast(status => own.some(row => row.status === status))!,
      owners: owners.map(({ ref }) => ref),
      counts: {
        failedOwners: owners.filter(({ status }) => status === 'failed').length,
        unexpandedCharts: sum(counts.map(it => it.charts)),
        openFindings: sum(counts.map(it => it.drifted)),
        uncheckedObjects: sum(counts.map(it => it.unchecked)),
        pullRequests: new Set(reached.map(({ id }) => id)).size,
        changes: sum(reached.filter(isAsked).map(({ part }) => part.changes.length)),
      },
    };
  });
  return { ...page, items };
}
