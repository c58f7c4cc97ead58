import { FindingState, FindingSummary, Page } from '@plumbline/backstage-plugin-common';
import { standingOf } from '@plumbline/model';
import { DriftedObjects } from '../crossing/DriftedObjects';
import { readAcceptances } from '../database/baselineEvents';
import { readChangeDocuments } from '../database/changes';
import { itemsIn } from './ClusterView';
import { storedAt } from './filesRead';
import { driftGaps, renderGaps } from './gaps';
import { holdsFor } from './holdsFor';
import { linkOrigin } from './linkOrigin';
import { observedOwner } from './observedOwner';
import { pageOf, PageQuery } from './paging';
import { pullRequestsIn } from './pullRequestsIn';
import { scanProblems } from './scanState';
import { PullRequestScope, Scope } from './ViewLoader';

/** A finding, in the state that it has now. */
export type FindingView = Omit<FindingSummary, 'pullRequests' | 'mayAccept'>;

/** Past this many findings, the acceptances of their whole clusters are read. */
const MOST_IDS = 500;

/** The findings in view, each in the state that the baseline and the rules give it now. */
export async function findingsIn({ db, hosts, now, rules, views }: Scope): Promise<FindingView[]> {
  const shown = views.map(view => ({ view, findings: itemsIn(view, view.findings) }));
  const ids = shown.flatMap(({ findings }) => findings.map(({ id }) => id));
  const acceptances = await (ids.length > MOST_IDS
    ? readAcceptances(
        db,
        'cluster',
        views.map(view => view.cluster.name),
      )
    : readAcceptances(db, 'finding_id', ids));
  const histories = Map.groupBy(acceptances, item => item.findingId);
  return shown.flatMap(({ view, findings }) =>
    findings.map(({ despiteUnknown: _, firstSeenAt, lastSeenAt, ...finding }): FindingView => {
      const standing = standingOf(finding, histories.get(finding.id) ?? [], now);
      const rule = standing.state === 'open' ? rules.holding(finding) : undefined;
      const owner = observedOwner(view, finding.owner);
      return {
        ...finding,
        ...(owner?.live?.state === 'suspended' && { suspended: true }),
        origin: linkOrigin(hosts, finding.origin),
        ...(rule ? { state: 'held', rule } : standing),
        firstSeenAt,
        lastSeenAt: lastSeenAt ?? view.states.drift.lastSuccessAt ?? firstSeenAt,
      };
    }),
  );
}

/** The drift of the clusters in view, whoever's it is. */
export function driftIn({ views }: Scope): DriftedObjects {
  return new DriftedObjects(...views.map(view => view.findings));
}

/** What the owner of a finding adds to it, if the branch has that owner and the caller may see it. */
function ofOwner({ hosts, views }: Scope, { owner: ref }: FindingView) {
  const view = views.find(({ cluster }) => cluster.name === ref.cluster);
  const owner = view?.rendered.owner(ref);
  return (
    view &&
    owner && {
      interval: owner.interval,
      values: linkOrigin(hosts, owner.values, storedAt(view, owner)),
    }
  );
}

async function withPullRequests(
  scope: PullRequestScope,
  findings: FindingView[],
): Promise<FindingSummary[]> {
  const drift = new DriftedObjects(findings);
  const pulls = findings.length > 0 ? pullRequestsIn(scope) : [];
  const near = pulls
    .sort((a, b) => b.listing.number - a.listing.number)
    .flatMap(pull =>
      pull.changes.filter(it => drift.on(it).length > 0).map(change => ({ pull, change })),
    );
  const documentOf = await readChangeDocuments(
    scope.db,
    near.map(({ change }) => change),
  );
  const touches = Map.groupBy(
    near.flatMap(({ pull, change }) =>
      drift.touchedBy(documentOf(change)).map(touch => ({ pull, ...touch })),
    ),
    ({ finding }) => finding.id,
  );
  return findings.map(finding => ({
    ...finding,
    ...ofOwner(scope, finding),
    mayAccept: holdsFor(scope, 'accept', finding),
    pullRequests: (touches.get(finding.id) ?? []).map(({ pull, effect }) => {
      const { number, title, url } = pull.listing;
      const root = pull.targets.find(it => it.cluster.name === finding.owner.cluster)?.render;
      const repository = pull.repository === root?.repository ? undefined : pull.repository;
      return { id: pull.id, repository, number, title, url, effect };
    }),
  }));
}

/** `GET /findings`. */
export async function listFindings(
  scope: PullRequestScope,
  query: PageQuery & { state?: FindingState[]; manager?: string },
): Promise<Page<FindingSummary>> {
  const gaps = scope.views.flatMap(view => [
    ...scanProblems(view.cluster.name, 'drift', view.states.drift),
    ...driftGaps(view),
    // Without an entity, drift does not depend on how the branch renders.
    ...(view.entity ? renderGaps(view).filter(({ severity }) => severity === 'error') : []),
  ]);
  const page = pageOf(
    (await findingsIn(scope))
      .filter(({ state }) => query.state?.includes(state) ?? true)
      .filter(
        ({ manager = 'unknown', otherManagers = [] }) =>
          query.manager === undefined || [manager, ...otherManagers].includes(query.manager),
      ),
    ({ owner, object, path = '', id }) => [
      owner.cluster,
      object.namespace,
      object.kind,
      object.name,
      path,
      id,
    ],
    query,
    [...scope.problems, ...gaps],
  );
  return { ...page, items: await withPullRequests(scope, page.items) };
}
