import { Problem } from '@plumbline/model';
import { Cluster } from '../../cluster/Cluster';
import { asFailure, ReadFailure } from '../../cluster/ReadFailure';
import { Snapshot } from '../../git/Snapshot';
import { ClusterFacts } from '../../render/ClusterEntry';
import { ClusterRender } from '../../render/types';
import { KnownSecrets, manifestsOf } from '../conceal/KnownSecrets';
import type { DriftRequest } from '../detectDrift';
import { unreadableProblem } from '../unreadable';
import { VariableSources } from '../VariableSources';
import { FactFinder, withCapabilities } from './FactFinder';

/** Whose questions to answer. */
export type FactsRequest = Pick<DriftRequest, 'renderer' | 'entry' | 'connection' | 'signal'> & {
  /** One or more, such as the two sides of a diff. */
  snapshots: readonly Snapshot[];
};

/** What a cluster knows and Git does not, for `entry.facts`. A cluster that cannot be read is a problem. */
export async function readClusterFacts(
  request: FactsRequest,
): Promise<{ facts?: ClusterFacts; problems: Problem[] }> {
  const { renderer, snapshots, connection, signal } = request;
  const cluster = await Cluster.connect(connection, { signal }).catch(asFailure);
  if (cluster instanceof ReadFailure) {
    return { problems: [unreadableProblem(request.entry, cluster)] };
  }
  const entry = await withCapabilities(request, cluster);
  const sources = new VariableSources(cluster);
  const finder = new FactFinder(sources);
  const applied = { variableSource: finder.variableSource, ofOwner: async () => undefined };
  const renders: ClusterRender[] = [];
  for (const snapshot of snapshots) {
    renders.push(await renderer.render(entry, snapshot, applied));
  }
  const declared = manifestsOf(renders.flatMap(it => it.owners));
  const secrets = new KnownSecrets(declared, await sources.all());
  return { facts: await finder.factsOf(renders, secrets), problems: [] };
}
