import { Knex } from 'knex';
import { deletePullRequests } from './pullRequests';
import { forgetSuccess } from './scans';

/** A repository that a cluster reads beside the branch of its root. */
export type Source = {
  cluster: string;
  /** As `GitHosts.repositoryOf` gives it. */
  repository: string;
  /** As the cluster spells it. */
  address: string;
  /** Those that its owners follow, sorted. It has none where they read only tags and commits. */
  branches: string[];
};

const sources = (db: Knex) => db<Omit<Source, 'branches'> & { branches: string }>('sources');

/** The sources of every cluster, or of one. */
export async function readSources(db: Knex, cluster?: string): Promise<Source[]> {
  const rows = await sources(db)
    .where(cluster === undefined ? {} : { cluster })
    .orderBy(['cluster', 'repository']);
  return rows.map(row => ({ ...row, branches: JSON.parse(row.branches) }));
}

/** The repositories of which some cluster follows a branch. */
export async function readFollowedRepositories(db: Knex): Promise<string[]> {
  return sources(db).whereNot({ branches: '[]' }).pluck('repository');
}

/** Makes these the sources of a cluster whose root is in `own`, and drops the pull requests that none needs any more. */
export async function writeSources(
  tx: Knex,
  { cluster, own }: { cluster: string; own: string },
  all: Source[],
): Promise<void> {
  const before = new Map((await readSources(tx, cluster)).map(it => [it.repository, it]));
  for (const source of all) {
    const { repository, address, branches } = source;
    const old = before.get(repository);
    if (old?.address !== address || String(old.branches) !== String(branches)) {
      await sources(tx)
        .insert({ ...source, branches: JSON.stringify(branches) })
        .onConflict(['cluster', 'repository'])
        .merge();
    }
    // No earlier list was made for a branch that is new here.
    if (repository !== own && branches.some(branch => !old?.branches.includes(branch))) {
      await forgetSuccess(tx, { cluster, kind: 'pullRequests', source: repository });
    }
  }
  const followed = new Set(all.flatMap(it => (it.branches.length > 0 ? it.repository : [])));
  for (const { repository, branches } of before.values()) {
    if (!all.some(it => it.repository === repository)) {
      await sources(tx).where({ cluster, repository }).delete();
    }
    if (branches.length > 0 && !followed.has(repository) && !(await isNeeded(tx, repository))) {
      await deletePullRequests(tx, [repository]);
    }
  }
}

async function isNeeded(tx: Knex, repository: string): Promise<boolean> {
  return (
    (await readFollowedRepositories(tx)).includes(repository) ||
    (await tx('renders').where({ repository }).first('cluster')) !== undefined
  );
}
