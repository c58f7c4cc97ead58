import type { ClusterEntry } from '@plumbline/engine';
import { Knex } from 'knex';
import { Cluster } from '../config/Settings';
import { clusterFacts } from '../database/documents';

/** A cluster as the engine takes it, with what its last drift scan saw. */
export async function entryOf(db: Knex, cluster: Cluster): Promise<ClusterEntry> {
  const { name, path, variables, artifacts, connection } = cluster;
  const facts = connection && (await clusterFacts.read(db, name));
  return { name, path, variables, artifacts, facts };
}
