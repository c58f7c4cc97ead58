import { Knex } from 'knex';
import { Cluster } from '../config/Settings';
import { writeAtOnce } from './queries';
import { deleteResults } from './removedClusters';

/** A cluster that an entity has announced. */
export type Registration = Pick<Cluster, 'name' | 'repository' | 'branch' | 'path'> & {
  registeredBy: string;
};

type Row = {
  cluster: string;
  entity_ref: string;
  repository: string;
  branch: string | null;
  path: string;
};

const registrations = (db: Knex) => db<Row>('registrations');

const fromRow = (row: Row): Registration => ({
  name: row.cluster,
  repository: row.repository,
  branch: row.branch ?? undefined,
  path: row.path,
  registeredBy: row.entity_ref,
});

/** Whether an entity announced the cluster. */
export function isRegistration(cluster: Cluster): cluster is Registration {
  return cluster.registeredBy !== undefined;
}

/** Whether a list has this registration, unchanged. */
export function includesRegistration(list: Registration[], wanted: Registration): boolean {
  const keys = ['name', 'registeredBy', 'repository', 'branch', 'path'] as const;
  return list.some(other => keys.every(key => other[key] === wanted[key]));
}

/** Every registered cluster, by name. */
export async function readRegistrations(db: Knex): Promise<Registration[]> {
  return (await registrations(db).select().orderBy('cluster')).map(fromRow);
}

/** Whether these all stand unchanged. None of them can then be retired until the transaction ends. */
export async function holdRegistrations(tx: Knex, wanted: Registration[]): Promise<boolean> {
  const names = wanted.map(({ name }) => name);
  const rows = await registrations(tx).whereIn('cluster', names).orderBy('cluster').forShare();
  const standing = rows.map(fromRow);
  return wanted.every(registration => includesRegistration(standing, registration));
}

/** Registers a cluster, unless its name is taken. */
export async function register(db: Knex, registration: Registration): Promise<void> {
  const { name, registeredBy, repository, branch = null, path } = registration;
  await registrations(db)
    .insert({ cluster: name, entity_ref: registeredBy, repository, branch, path })
    .onConflict('cluster')
    .ignore();
}

/**
 * Deletes a registration with its results, and puts `successor` in its place at the same moment.
 * `repository` is as `GitHosts.repositoryOf` gives it.
 */
export async function retire(
  db: Knex,
  { name }: Registration,
  repository: string,
  successor?: Registration,
): Promise<void> {
  await writeAtOnce(db, async tx => {
    // First, since this waits for the scans that hold it.
    await registrations(tx).where({ cluster: name }).delete();
    await deleteResults(tx, name, repository);
    if (successor) {
      await register(tx, successor);
    }
  });
}

/** Deletes requests for scans of retired clusters, which a replica may make before it has heard. */
export async function deleteStrayScans(db: Knex): Promise<void> {
  // Only the name of a registered cluster has a dot.
  await db('scans')
    .where('cluster', 'like', '%.%')
    .whereNotIn('cluster', registrations(db).select('cluster'))
    .delete();
}
