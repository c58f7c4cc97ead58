import { Knex } from 'knex';
import { deletePullRequests } from './pullRequests';
import { writeAtOnce } from './queries';
import { readFollowedRepositories, readSources } from './sources';

/**
 * What scans wrote. Acceptances are not here: they wait for their cluster to come back. Nor are changes, which go
 * with their diff: without them it would say that the pull request changes nothing.
 */
const TABLES = [
  'scans',
  'renders',
  'cluster_readings',
  'sources',
  'cluster_facts',
  'owners',
  'objects',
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
  await listingScans(tx, repositories).update({
    last_success_at: null,
    requested_generation: tx.raw('?? + 1', ['requested_generation']),
  });
}

/**
 * Takes from every other cluster its word that a repository's pull requests are known. A replica with another
 * configuration lists them without that cluster, which would read as having none. This asks for no scan, or two
 * such replicas would take turns for ever.
 */
export async function forgetListingsBut(tx: Knex, repository: string, clusters: string[]) {
  await listingScans(tx, [repository])
    .whereNotIn('cluster', clusters)
    .update({ last_success_at: null });
}

/** The scans of these repositories' pull requests. */
function listingScans(tx: Knex, repositories: string[]) {
  const rootedThere = tx('renders').whereIn('repository', repositories).select('cluster');
  return tx('scans')
    .where({ kind: 'pullRequests' })
    .where(scan =>
      scan
        .whereIn('source', repositories)
        .orWhere(root => root.where({ source: '' }).whereIn('cluster', rootedThere)),
    );
}
