import { clearHeartbeats } from '../database/heartbeats';
import { clearCommentStates } from '../database/pullRequests';
import { readRegistrations, retire } from '../database/registrations';
import { deleteAllBut } from '../database/removedClusters';
import { isAdmitted } from '../registration/admitRepository';
import { readClusters } from '../registration/readClusters';
import { ScanServices } from './ScanContext';

/** Removes the rows and mirrors that the configuration no longer calls for. */
export async function cleanUp({
  db,
  hosts,
  mirrors,
  settings,
}: Pick<ScanServices, 'db' | 'hosts' | 'mirrors' | 'settings'>): Promise<void> {
  const { comment, mistakes } = settings;
  await clearHeartbeats(db);
  // This waits neither for the catalog nor for a sound configuration: what is not allowed must go.
  for (const registration of await readRegistrations(db)) {
    if (!isAdmitted(registration, settings, hosts)) {
      await retire(db, registration, hosts.repositoryOf(registration.repository));
      await mirrors.remove(registration.repository);
    }
  }
  const clusters = await readClusters(db, settings);
  // A mistake can make a cluster or its repository look removed.
  if (mistakes.length > 0 || clusters.some(cluster => cluster.mistake)) {
    return;
  }
  const gone = await deleteAllBut(db, {
    clusters: clusters.map(({ name }) => name),
    repositories: clusters.map(({ repository }) => hosts.repositoryOf(repository)),
  });
  // Other backends on this machine share the folder, so only the mirrors that this database knew go.
  await Promise.all(gone.map(repository => mirrors.remove(repository)));
  if (!comment) {
    await clearCommentStates(db);
  }
}
