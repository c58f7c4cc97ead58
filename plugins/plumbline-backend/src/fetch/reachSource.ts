import { ExternalError } from '@plumbline/engine';
import { Cluster } from '../config/Settings';
import { Source } from '../database/sources';
import { admitSource, Places } from './admitSource';

/** Where the pull requests of a cluster's source are to be had, or why they are not. */
export function reachSource(
  cluster: Cluster,
  { address, repository }: Pick<Source, 'address' | 'repository'>,
  places: Places,
): { address: string } | { cause: string } {
  const admitted = admitSource(address, { trusted: !cluster.registeredBy }, places);
  if (admitted instanceof ExternalError) {
    const list = cluster.registeredBy ? 'catalog' : 'fetch';
    return { cause: `plumbline.${list}.allow does not let it read ${repository}` };
  }
  return places.hosts.forge(admitted.address)
    ? admitted
    : { cause: `no entry of integrations.github, .gitlab or .gitea serves ${repository}` };
}
