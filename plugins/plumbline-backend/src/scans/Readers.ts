import { Cluster } from '../config/Settings';
import { ScanKey } from '../database/scans';
import { Source } from '../database/sources';
import { Places } from '../fetch/admitSource';
import { reachSource } from '../fetch/reachSource';
import { getOrMake } from '../getOrMake';

/** The clusters that follow branches of one repository. */
export type Readers = {
  /** As `GitHosts.repositoryOf` gives it. */
  repository: string;
  /** Where it is fetched from. */
  address: string;
  /** Those whose root is in it. */
  rooted: Cluster[];
  /** Those whose root is in another. They are here for its pull requests alone. */
  guests: Cluster[];
};

/** Names the scan of a repository's pull requests, or of their comments, for one of its readers. */
export function keyIn(readers: Readers, cluster: Cluster, kind: ScanKey['kind']): ScanKey {
  const source = readers.guests.includes(cluster) ? readers.repository : undefined;
  return { cluster: cluster.name, kind, source };
}

/** Every repository that these clusters follow. */
export function groupReaders(clusters: Cluster[], sources: Source[], places: Places) {
  const all = new Map<string, Readers>();
  function readersAt(address: string): Readers {
    const repository = places.hosts.repositoryOf(address);
    return getOrMake(all, repository, () => ({ repository, address, rooted: [], guests: [] }));
  }
  clusters.forEach(cluster => readersAt(cluster.repository).rooted.push(cluster));
  const followed = Map.groupBy(
    sources.filter(({ branches }) => branches.length > 0),
    ({ cluster }) => cluster,
  );
  for (const cluster of clusters) {
    for (const source of followed.get(cluster.name) ?? []) {
      const reach = reachSource(cluster, source, places);
      if ('address' in reach && !readersAt(reach.address).rooted.includes(cluster)) {
        readersAt(reach.address).guests.push(cluster);
      }
    }
  }
  return [...all.values()];
}
