import { ClusterEntry } from '@plumbline/engine';
import { ClusterConnection, detectDrift, DriftReport } from '@plumbline/engine/drift';
import { ownerKey } from '@plumbline/model';
import { Observation } from '../database/findings';
import { Mirror, openMirror } from './openMirror';

/** Compares a cluster with what Flux applied to it, and counts how far that is behind. */
export async function observeCluster(task: {
  mirror: Mirror;
  entry: ClusterEntry;
  branch: string;
  revision: string;
  connection: ClusterConnection;
  digestKey: Uint8Array;
}): Promise<Omit<DriftReport, 'owners'> & Pick<Observation, 'owners'>> {
  const { mirror, entry, branch, revision, connection, digestKey } = task;
  const { repository, renderer } = await openMirror(mirror, { storesObjects: false });
  const snapshot = await repository.snapshot(revision, { branch });
  const report = await detectDrift({ renderer, entry, snapshot, connection, digestKey });

  // An owner's source may follow another branch, a tag, or another repository.
  const merged = await renderer.render({ ...entry, facts: report.facts }, snapshot);
  const tips = new Map(merged.owners.map(owner => [ownerKey(owner.ref), owner]));
  const distances = new Map<string, number | undefined>();
  const owners: Observation['owners'] = [];
  for (const { live, ...owner } of report.owners) {
    const applied = live?.appliedRevision;
    const { revision: tip, repository: url } = tips.get(ownerKey(owner.ref)) ?? {};
    const range = `${applied}..${tip}`;
    if (applied && tip && !distances.has(range)) {
      const history = url ? await renderer.remotes.repository(url) : repository;
      distances.set(range, await history.commitsBetween(applied, tip));
    }
    owners.push({ ...owner, live: live && { ...live, commitsBehind: distances.get(range) } });
  }
  return { ...report, owners };
}
