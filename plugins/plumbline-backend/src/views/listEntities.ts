import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { EntitySummary, Page } from '@plumbline/backstage-plugin-common';
import { ObjectRef } from '@plumbline/model';
import { teamsOf } from '../catalog/deployables';
import { StoredChange } from '../database/StoredPullRequest';
import { ItemIndex } from '../matching/ItemIndex';
import { isHelmRelease, takesNamespace } from '../matching/kinds';
import { Claim, claimsOn } from './claims';
import { ClusterView, itemsIn } from './ClusterView';
import { beforeOf } from './DiffInCluster';
import { renderGaps } from './gaps';
import { findingsIn, FindingView } from './listFindings';
import { diffGaps, listGaps } from './listPullRequests';
import { pageOf, PageQuery } from './paging';
import { breaksIt, pullRequestsIn, PullRequestView, pullRequestWith } from './pullRequestsIn';
import { uncheckedIn } from './uncheckedIn';
import { Scope } from './ViewLoader';

/** The graver come later. */
const STATUSES = ['new', 'matched', 'ambiguous', 'bad-annotation'] as const;

/** Gives the pull requests that change an entity or break it, each with its changes. Only likely ones are matched again. */
function reachIn({ cluster }: ClusterView, pulls: PullRequestView[]) {
  const diffs = pulls.flatMap(({ id, diffs: all }) => {
    const diff = all.get(cluster.name);
    return diff ? { id, diff } : [];
  });
  const changes = diffs.flatMap(pull => pull.diff.changes.map(change => ({ pull, change })));
  const byBefore = new ItemIndex(changes, ({ change }) => beforeOf(change));
  const byName = Map.groupBy(changes, ({ change }) => change.object.name);
  const sweeping = diffs.filter(
    ({ diff }) => diff.problems.some(breaksIt) || diff.changes.some(takesNamespace),
  );
  return ({ match }: Claim) => {
    const { selector, selection } = match;
    const tests = [...selector.entries.map(it => it.selects), selector.kubernetes ?? []].flat();
    const selects = ({ after }: StoredChange) => after && tests.some(test => test(after));
    const near = [
      ...byBefore.of(selection),
      ...(byName.get(selector.name) ?? []),
      ...(tests.length > 0 ? changes.filter(({ change }) => selects(change)) : []),
    ];
    const likely = new Set([...near.map(({ pull }) => pull), ...sweeping]);
    return (cluster.registeredBy === selector.ref ? diffs : [...likely])
      .map(({ id, diff }) => ({ id, part: diff.partFor(match) }))
      .filter(({ part }) => part.changes.length > 0 || part.problems.some(breaksIt));
  };
}

/** Gives the number of an entity's objects that pass a test. */
function countIn({ rendered }: ClusterView, test: (ref: ObjectRef) => boolean) {
  const index = new ItemIndex(
    rendered.objects.filter(({ ref }) => test(ref)),
    ({ owner, ref }) => ({ owner, object: ref }),
  );
  return ({ match }: Claim) => index.of(match.selection).size;
}

/** Gives whether an object is not checked. An external owner stands for its objects, unless it counts as a chart. */
function unknownIn(view: ClusterView) {
  const isUnchecked = uncheckedIn(view);
  return (ref: ObjectRef) =>
    isUnchecked(ref) || (view.rendered.owner(ref)?.status === 'external' && !isHelmRelease(ref));
}

/** Gives the number of an entity's open findings. */
function driftedIn(view: ClusterView, findings: FindingView[]) {
  const own = findings.filter(it => it.owner.cluster === view.cluster.name && it.state === 'open');
  const index = new ItemIndex(own, finding => finding);
  const strays = own.filter(({ object }) => !view.rendered.has(object));
  return ({ match }: Claim) => {
    const { entries, name } = match.selector;
    const near = strays.filter(
      it => entries.length > 0 || [it.object.name, it.owner.name].includes(name),
    );
    const wider = itemsIn({ ...view, entity: match }, near, finding => finding);
    return new Set([...index.of(match.selection), ...wider]).size;
  };
}

/** `GET /entities`, of these entities. */
export async function listEntities(
  scope: Scope,
  query: PageQuery & { pullRequest?: string },
  entities: Entity[],
): Promise<Page<EntitySummary>> {
  const pulls = await pullRequestsIn(scope);
  const asked = query.pullRequest && pullRequestWith(query.pullRequest, pulls);
  const findings = await findingsIn(scope);
  const rows = scope.views.flatMap(view => {
    const [reach, unchecked] = [reachIn(view, pulls), countIn(view, unknownIn(view))];
    const drifted = driftedIn(view, findings);
    const charts = countIn(view, ref => view.rendered.isUnexpanded(ref));
    return claimsOn(view, entities).flatMap(claim => {
      const { outcome, selection } = claim.match;
      const reached = reach(claim);
      const isNew = reached.some(({ part }) => part.changes.length > 0);
      const status = outcome.status === 'none' && isNew ? 'new' : outcome.status;
      const owners = [...selection.ownerKeys].flatMap(key => view.rendered.ownerAt(key) ?? []);
      return status === 'none' || status === 'opted-out'
        ? []
        : {
            ...claim,
            status,
            owners,
            reached,
            unchecked: unchecked(claim),
            drifted: drifted(claim),
            charts: charts(claim),
          };
    });
  });

  const isAsked = ({ id }: { id: string }) => !asked || id === asked.id;
  const summaries = [...Map.groupBy(rows, row => row.entity)]
    .filter(([, own]) => !asked || own.some(row => row.reached.some(isAsked)))
    .map(([entity, own]): EntitySummary => {
      const owners = own.flatMap(row => row.owners);
      const reached = own.flatMap(row => row.reached);
      const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
      return {
        ref: stringifyEntityRef(entity),
        teams: teamsOf(entity),
        status: STATUSES.findLast(status => own.some(row => row.status === status))!,
        owners: owners.map(({ ref }) => ref),
        counts: {
          failedOwners: owners.filter(({ status }) => status === 'failed').length,
          unexpandedCharts: sum(own.map(row => row.charts)),
          openFindings: sum(own.map(row => row.drifted)),
          uncheckedObjects: sum(own.map(row => row.unchecked)),
          pullRequests: new Set(reached.map(({ id }) => id)).size,
          changes: sum(reached.filter(isAsked).map(({ part }) => part.changes.length)),
        },
      };
    });
  const gaps = asked
    ? [...asked.targets.flatMap(listGaps), ...diffGaps(asked), ...asked.problems]
    : [
        ...scope.views.flatMap(renderGaps),
        ...scope.views.flatMap(listGaps),
        ...pulls.flatMap(diffGaps),
      ];
  return pageOf(summaries, ({ ref }) => [ref], query, [...scope.problems, ...gaps]);
}
