import { FindingState, FindingSummary, Page } from '@plumbline/backstage-plugin-common';
import { DriftedObjects } from '../crossing/DriftedObjects';
import { readChangeDocuments } from '../database/changes';
import { storedAt } from '../views/filesRead';
import { findingsIn, FindingView } from '../views/findingsIn';
import { driftGaps, renderGaps } from '../views/gaps';
import { holdsFor } from '../views/holdsFor';
import { linkOrigin } from '../views/linkOrigin';
import { pullRequestsIn } from '../views/pullRequestsIn';
import { scanProblems } from '../views/scanState';
import { PullRequestScope, Scope } from '../views/Scope';
import { pageOf, PageQuery } from './paging';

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
