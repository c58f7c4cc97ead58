import { Cluster } from '../config/Settings';
import { UnavailableError } from '../connections/KubernetesClusters';
import { readDigestKey } from '../database/digestKey';
import { clusterFacts } from '../database/documents';
import { readFindings, writeFindings, writeObservation } from '../database/findings';
import { readOwners } from '../database/renders';
import { commitScan, failScan, nextGeneration } from '../database/scans';
import { branchTip, Tip } from './branchTip';
import { entryOf } from './entryOf';
import { mergeFindings } from './mergeFindings';
import { recordFailure, ScanContext } from './ScanContext';

/** Flux may have applied a commit that the mirror lacks. While Git is down, what it has still serves. */
async function latestTip({ mirrors, signal }: ScanContext, cluster: Cluster): Promise<Tip> {
  const readTip = async () => branchTip(cluster, await mirrors.readRefs(cluster.repository));
  return mirrors
    .fetch(cluster.repository, signal)
    .then(readTip, fetchError => readTip().catch(() => Promise.reject(fetchError)));
}

/** Scans a cluster that has a connection for drift. */
export async function scanDrift(context: ScanContext, cluster: Cluster): Promise<void> {
  const { db, engine, fetcher, kubernetes, mirrors, signal } = context;
  const { name, repository } = cluster;
  const ticket = await nextGeneration(db, { cluster: name, kind: 'drift' });
  try {
    const connection = await kubernetes.resolve(cluster.connection!, signal);
    const task = {
      mirror: mirrors.locate(repository),
      // With the earlier facts, of which the report keeps those that cannot be read just now.
      entry: await entryOf(db, cluster),
      ask: fetcher.for({ trusted: true }),
      ...(await latestTip(context, cluster)),
      connection,
      digestKey: await readDigestKey(db),
    };
    const report = await engine.run('observeCluster', task, signal);
    if (report.clusterFailure !== undefined) {
      throw new Error(report.clusterFailure);
    }
    let hasNewFacts = false;
    await commitScan(db, ticket, async (tx, times) => {
      const { owners, checked, unobserved, problems } = report;
      const known = (await readOwners(tx, name)).map(owner => owner.ref);
      const findings = mergeFindings(await readFindings(tx, [name]), report, known, times);
      await writeFindings(tx, name, findings);
      await writeObservation(tx, name, {
        owners,
        checked,
        unobserved,
        problems,
        revision: task.revision,
        unapplied: report.unapplied!,
      });
      hasNewFacts =
        report.facts !== undefined && (await clusterFacts.write(tx, name, report.facts));
      if (hasNewFacts) {
        // With the facts, so that no page takes the render that lacks them for settled.
        await nextGeneration(tx, { cluster: name, kind: 'git' });
      }
    });
    if (hasNewFacts) {
      await context.request({ cluster: name, kind: 'git' });
    }
  } catch (error) {
    await (error instanceof UnavailableError
      ? failScan(db, ticket, error.message, { unavailable: true })
      : recordFailure(context, [ticket], error));
  }
}
