import { FindingState, FindingSummary, Page } from '@plumbline/backstage-plugin-common';
import { objectKey, standingOf } from '@plumbline/model';
import { DriftedObjects } from '../crossing/DriftedObjects';
import { readAcceptances } from '../database/baselineEvents';
import { readFindings } from '../database/findings';
import { readChangeDocuments } from '../database/pullRequests';
import { itemsIn } from './ClusterView';
import { driftGaps, renderGaps } from './gaps';
import { holdsFor } from './holdsFor';
import { linkOrigin } from './linkOrigin';
import { pageOf, PageQuery } from './paging';
import { pullRequestsIn } from './pullRequestsIn';
import { scanProblems } from './scanState';
import { Scope } from './ViewLoader';

/** A finding, in the state that it has now. */
export type FindingView = Omit<FindingSummary, 'pullRequests' | 'mayAccept'>;

/** The findings in view, each in the state that the baseline and the rules give it now. */
export async function findingsIn({ db, hosts, now, rules, views }: Scope): Promise<FindingView[]> {
  const observed = views.filter(view => view.observation);
  const names = observed.map(view => view.cluster.name);
  const stored = Map.groupBy(await readFindings(db, names), ({ finding }) => finding.owner.cluster);
  const histories = Map.groupBy(
    await readAcceptances(db, 'cluster', names),
    item => item.findingId,
  );
  return observed.flatMap(view =>
    itemsIn(view, stored.get(view.cluster.name) ?? [], ({ finding }) => finding).map(
      ({ finding: { despiteUnknown: _, ...finding }, firstSeenAt, lastSeenAt }): FindingView => {
        const standing = standingOf(finding, histories.get(finding.id) ?? [], now);
        const rule = standing.state === 'open' ? rules.holding(finding) : undefined;
        const owner = view.observation?.owners.find(
          ({ ref }) => objectKey(ref) === objectKey(finding.owner),
        );
        return {
          ...finding,
          ...(owner?.live?.state === 'suspended' && { suspended: true }),
          origin: linkOrigin(hosts, finding.origin),
          ...(rule ? { state: 'held', rule } : standing),
          firstSeenAt,
          lastSeenAt: lastSeenAt ?? view.states.drift.lastSuccessAt ?? firstSeenAt,
        };
      },
    ),
  );
}

/** The drift of the clusters in view, whoever's it is. */
export function driftIn({ db, views }: Scope): Promise<DriftedObjects> {
  return DriftedObjects.read(
    db,
    views.filter(view => view.observation).map(view => view.cluster.name),
  );
}

async function withPullRequests(scope: Scope, findings: FindingView[]): Promise<FindingSummary[]> {
  const drift = new DriftedObjects(findings);
  const pulls = findings.length > 0 ? await pullRequestsIn(scope) : [];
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
  scope: Scope,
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
