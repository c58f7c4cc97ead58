import { Knex } from 'knex';
import { deletePullRequests } from './pullRequests';
import { writeAtOnce } from './queries';
import { readFollowedRepositories, readSources } from './sources';

/** What scans wrote. Acceptances are not here: they wait for their cluster to come back. */
const TABLES = [
  'scans',
  'renders',
  'readings',
  'sources',
  'facts',
  'owners',
  'objects',
  'changes',
  'observations',
  'findings',
];

/** Deletes the results of all other clusters, and of the repositories that these do not read. Gives the repositories that went. */
export function deleteAllBut(
  db: Knex,
  kept: { clusters: string[]; repositories: string[] },
): Promise<string[]> {
  return writeAtOnce(db, async tx => {
    const known = new Set<string>([
      ...(await tx('renders').pluck('repository')),
      ...(await tx('sources').pluck('repository')),
      ...(await tx('pull_requests').pluck('repository')),
    ]);
    for (const table of TABLES) {
      await tx(table).whereNotIn('cluster', kept.clusters).delete();
    }
    const listed = new Set([...kept.repositories, ...(await readFollowedRepositories(tx))]);
    const unlisted = known.difference(listed);
    await deletePullRequests(tx, [...unlisted]);
    return [...unlisted.difference(new Set(await tx('sources').pluck('repository')))];
  });
}

/**
 * Deletes the results of one cluster, and the pull requests of the repositories that it follows, whose diffs
 * covered it. The other clusters that follow those then know nothing of their pull requests until the next scan.
 */
export async function deleteResults(tx: Knex, cluster: string, own: string): Promise<void> {
  const sources = (await readSources(tx, cluster)).filter(({ branches }) => branches.length > 0);
  const repositories = [own, ...sources.map(({ repository }) => repository)];
  await deletePullRequests(tx, repositories);
  for (const table of TABLES) {
    await tx(table).where({ cluster }).delete();
  }
  const rootedThere = tx('renders').whereIn('repository', repositories).select('cluster');
  await tx('scans')
    .where({ kind: 'pullRequests' })
    .where(scan =>
      scan
        .whereIn('source', repositories)
        .orWhere(root => root.where({ source: '' }).whereIn('cluster', rootedThere)),
    )
    .update({
      last_success_at: null,
      requested_generation: tx.raw('?? + 1', ['requested_generation']),
    });
}
