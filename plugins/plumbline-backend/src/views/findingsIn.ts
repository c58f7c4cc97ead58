import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { standingOf } from '@plumbline/model';
import { DriftedObjects } from '../crossing/DriftedObjects';
import { readAcceptances } from '../database/baselineEvents';
import { itemsIn } from './ClusterView';
import { linkOrigin } from './linkOrigin';
import { observedOwner } from './observedOwner';
import { Scope } from './Scope';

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
