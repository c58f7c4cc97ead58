import { ExternalError } from '@plumbline/engine';
import { Cluster } from '../config/Settings';
import { ScanKey } from '../database/scans';
import { Source } from '../database/sources';
import { admitSource } from '../fetch/admitSource';
import { getOrMake } from '../getOrMake';
import type { ScanServices } from './ScanContext';

type Services = Pick<ScanServices, 'hosts' | 'settings'>;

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

/** Where the pull requests of a cluster's source are to be had, or why they are not. */
export function reachSource(
  cluster: Cluster,
  { address, repository }: Pick<Source, 'address' | 'repository'>,
  services: Services,
): { address: string } | { cause: string } {
  const admitted = admitSource(address, { trusted: !cluster.registeredBy }, services);
  if (admitted instanceof ExternalError) {
    const list = cluster.registeredBy ? 'catalog' : 'fetch';
    return { cause: `plumbline.${list}.allow does not let it read ${repository}` };
  }
  return services.hosts.forge(admitted.address)
    ? admitted
    : { cause: `no entry of integrations.github, .gitlab or .gitea serves ${repository}` };
}

/** Names the scan of a repository's pull requests, or of their comments, for one of its readers. */
export function keyIn(readers: Readers, cluster: Cluster, kind: ScanKey['kind']): ScanKey {
  const source = readers.guests.includes(cluster) ? readers.repository : undefined;
  return { cluster: cluster.name, kind, source };
}

/** Every repository that these clusters follow. */
export function groupReaders(clusters: Cluster[], sources: Source[], services: Services) {
  const all = new Map<string, Readers>();
  function readersAt(address: string): Readers {
    const repository = services.hosts.repositoryOf(address);
    return getOrMake(all, repository, () => ({ repository, address, rooted: [], guests: [] }));
  }
  clusters.forEach(cluster => readersAt(cluster.repository).rooted.push(cluster));
  const followed = Map.groupBy(
    sources.filter(({ branches }) => branches.length > 0),
    ({ cluster }) => cluster,
  );
  for (const cluster of clusters) {
    for (const source of followed.get(cluster.name) ?? []) {
      const reach = reachSource(cluster, source, services);
      if ('address' in reach && !readersAt(reach.address).rooted.includes(cluster)) {
        readersAt(reach.address).guests.push(cluster);
      }
    }
  }
  return [...all.values()];
}
