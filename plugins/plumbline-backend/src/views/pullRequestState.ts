import { ScanState } from '@plumbline/backstage-plugin-common';
import { Cluster } from '../config/Settings';
import { ScanRow } from '../database/scans';
import { Places } from '../fetch/admitSource';
import { reachSource } from '../fetch/reachSource';
import { ClusterView, ownersIn } from './ClusterView';
import { followedBy } from './RenderedCluster';
import { scanState } from './scanState';

/** Another repository than its own that a cluster follows, and the state of the scan of its pull requests. */
export type SourceView = { repository: string; state: ScanState };

/** The states that say the most come first. */
const GRAVITY: ScanState['status'][] = ['failed', 'unavailable', 'never', 'ok'];

/** The other repositories among those that a cluster follows, by the addresses that it gives. */
export function sourceViews(
  cluster: Cluster,
  followed: Iterable<string>,
  { scans, now, ...services }: Places & { scans: ScanRow[]; now: Date },
): Map<string, SourceView> {
  const { hosts, settings } = services;
  const views = new Map<string, SourceView>();
  for (const address of followed) {
    const repository = hosts.repositoryOf(address);
    if (repository !== hosts.repositoryOf(cluster.repository) && !cluster.mistake) {
      const reach = reachSource(cluster, { address, repository }, services);
      const row = scans.find(it => it.kind === 'pullRequests' && it.source === repository);
      const scanned = scanState(row, settings.schedule.git.frequency, now);
      const state: ScanState =
        'cause' in reach
          ? { status: 'unavailable', scanning: false, stale: false, cause: reach.cause }
          : { ...scanned, cause: scanned.cause && `${repository}: ${scanned.cause}` };
      views.set(address, { repository, state });
    }
  }
  return views;
}

/** The other repositories that the owners in view follow, or those above them. */
export function sourcesIn(view: ClusterView): SourceView[] {
  const { rendered, sources } = view;
  if (sources.size === 0) {
    return [];
  }
  const owners = ownersIn(view).flatMap(owner => [
    owner,
    ...rendered.parentsOf(owner.ref).flatMap(ref => rendered.owner(ref) ?? []),
  ]);
  return [...new Set(owners.flatMap(followedBy))].flatMap(address => sources.get(address) ?? []);
}

/** The states of the scans for all the repositories in which a merge may change the view. */
export function pullRequestStates(view: ClusterView): ScanState[] {
  const others = new Map(sourcesIn(view).map(({ repository, state }) => [repository, state]));
  return [view.states.pullRequests, ...others.values()];
}

/** Those states as one: the gravest and, among equals, the oldest. A whole cluster often reads some repository that no scan may list. */
export function pullRequestState(view: ClusterView): ScanState {
  const states = pullRequestStates(view)
    .filter(
      state => view.entity || state === view.states.pullRequests || state.status !== 'unavailable',
    )
    .sort(
      (a, b) =>
        GRAVITY.indexOf(a.status) - GRAVITY.indexOf(b.status) ||
        (a.lastSuccessAt ?? '').localeCompare(b.lastSuccessAt ?? ''),
    );
  return { ...states[0], scanning: states.some(({ scanning }) => scanning) };
}
