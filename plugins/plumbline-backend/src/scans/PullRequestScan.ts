import type { DiffEntry, Refs } from '@plumbline/engine';
import { Cluster } from '../config/Settings';
import { Ticket } from '../database/scans';
import { Listing } from '../database/StoredPullRequest';
import { Client } from '../fetch/admitSource';

/** A cluster, and a branch of the repository that it follows. */
export type Target = {
  cluster: Cluster;
  branch: string;
  /** None when its own render crashed, which would crash each diff too. */
  entry?: DiffEntry;
  /** Changes with any of its stored owners. */
  version?: string;
  /** The repository of its root, as `GitHosts.repositoryOf` gives it. */
  home: string;
  /** The repositories and downloads that its render asks for. */
  addresses: string[];
};

/** One pass over the pull requests of a repository. */
export type PullRequestScan = {
  /** The address that it is fetched from. */
  repository: string;
  targets: Target[];
  refs: Refs;
  /** One for each cluster. */
  tickets: Ticket[];
};

/** The clusters of one root repository. One run of the engine diffs them, and may fetch what any of them does. */
export type Batch = { client: Client; entries: DiffEntry[] };

/** The clusters that a pull request is rendered for. Those of the configuration come first. */
export function batchesFor(
  { targets }: PullRequestScan,
  { targetBranch, fork, withheld }: Pick<Listing, 'targetBranch' | 'fork' | 'withheld'>,
): Batch[] {
  const wanted = targets.filter(
    ({ cluster, branch, entry }) =>
      entry && branch === targetBranch && !withheld?.includes(cluster.name),
  );
  return [...Map.groupBy(wanted, ({ home }) => home)]
    .map(([home, group]) => ({
      client: {
        trusted: group.every(({ cluster }) => !cluster.registeredBy),
        proposal: { fork, merged: new Set([home, ...group.flatMap(it => it.addresses)]) },
      },
      entries: group.map(({ entry }) => entry!),
    }))
    .sort((a, b) => Number(b.client.trusted) - Number(a.client.trusted));
}
