import { Cluster } from '../config/Settings';
import { GitHosts } from '../forges/GitHosts';
import { Readers } from '../scans/Readers';

/**
 * The clusters that a comment in a repository may tell of: those of the configuration whose root is in
 * the same account. A cluster may follow anyone's repository, and its values are not for their pull requests.
 */
export function commentedClusters(readers: Readers, hosts: GitHosts): Cluster[] {
  const account = hosts.accountOf(readers.address);
  return [...readers.rooted, ...readers.guests].filter(
    cluster => account && !cluster.registeredBy && hosts.accountOf(cluster.repository) === account,
  );
}
