import { Knex } from 'knex';

/** What scans wrote. Acceptances are not here: they wait for their cluster to come back. */
const TABLES = [
  'scans',
  'renders',
  'readings',
  'facts',
  'owners',
  'objects',
  'changes',
  'observations',
  'findings',
];

/** Deletes the results of all other clusters and repositories. Gives the repositories that went. */
export function deleteAllBut(
  db: Knex,
  kept: { clusters: string[]; repositories: string[] },
): Promise<string[]> {
  return db.transaction(async tx => {
    const ofOthers = (table: string) => tx(table).whereNotIn('repository', kept.repositories);
    const gone: string[] = [
      ...(await ofOthers('renders').pluck('repository')),
      ...(await ofOthers('pull_requests').pluck('repository')),
    ];
    await tx('changes').whereIn('pull_request_id', ofOthers('pull_requests').select('id')).delete();
    await ofOthers('pull_requests').delete();
    for (const table of TABLES) {
      await tx(table).whereNotIn('cluster', kept.clusters).delete();
    }
    return [...new Set(gone)];
  });
}

/**
 * Deletes the results of one cluster, and the pull requests of its repository, whose diffs covered it.
 * The other clusters of that repository then know nothing of pull requests until their next scan.
 */
export async function deleteResults(tx: Knex, cluster: string, repository: string): Promise<void> {
  const pullRequests = () => tx('pull_requests').where({ repository });
  await tx('changes').whereIn('pull_request_id', pullRequests().select('id')).delete();
  await pullRequests().delete();
  for (const table of TABLES) {
    await tx(table).where({ cluster }).delete();
  }
  await tx('scans')
    .where({ kind: 'pullRequests' })
    .whereIn('cluster', tx('renders').where({ repository }).select('cluster'))
    .update({
      last_success_at: null,
      requested_generation: tx.raw('?? + 1', ['requested_generation']),
    });
}
