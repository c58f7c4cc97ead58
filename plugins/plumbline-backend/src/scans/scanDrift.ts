import { Cluster } from '../config/Settings';
import { UnavailableError } from '../connections/KubernetesClusters';
import { readDigestKey } from '../database/digestKey';
import { clusterFacts } from '../database/documents';
import { readFindings, writeObservation } from '../database/findings';
import { readOwners, readRender } from '../database/renders';
import { commitScan, failScan, nextGeneration } from '../database/scans';
import { branchTip, Tip } from './branchTip';
import { entryOf } from './entryOf';
import { mergeFindings } from './mergeFindings';
import { recordFailure, ScanContext } from './ScanContext';

/**
 * Flux may have applied a commit that the mirror lacks. While Git is down or hangs, what the mirror has still serves,
 * unless another replica has seen more: what is not yet applied would then look less than it is.
 */
async function latestTip(context: ScanContext, cluster: Cluster): Promise<Tip> {
  const { db, mirrors, settings, signal } = context;
  const { name, repository } = cluster;
  const halfTime = AbortSignal.timeout(Math.ceil(settings.schedule.drift.timeout / 2));
  const refs = await mirrors
    .fetch(repository, AbortSignal.any([signal, halfTime]))
    .catch(async error => {
      const render = await readRender(db, name);
      if (render && (await mirrors.has(repository, render.revision))) {
        return mirrors.readRefs(repository);
      }
      throw halfTime.aborted
        ? new Error('Fetching takes more than half of plumbline.schedule.drift.timeout.')
        : error;
    });
  return branchTip(cluster, refs);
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
      await writeObservation(
        tx,
        name,
        {
          owners,
          checked,
          unobserved,
          problems,
          revision: task.revision,
          unapplied: report.unapplied!,
        },
        findings,
      );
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
