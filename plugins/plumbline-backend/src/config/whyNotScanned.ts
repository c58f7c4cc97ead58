import { ScanKind } from '../database/scans';
import { GitHosts } from '../forges/GitHosts';
import { Cluster } from './Settings';

/** Why a kind of scan never runs for a cluster, if it does not. */
export function whyNotScanned(
  cluster: Cluster,
  kind: ScanKind,
  hosts: GitHosts,
): { status: 'failed' | 'unavailable'; cause: string } | undefined {
  const mistake = cluster.mistake ?? (kind === 'drift' ? cluster.connectionMistake : undefined);
  if (mistake) {
    return { status: 'failed', cause: mistake };
  }
  if (kind === 'drift' && !cluster.connection) {
    return { status: 'unavailable', cause: 'no connection' };
  }
  if (kind === 'pullRequests' && !hosts.forge(cluster.repository)) {
    const cause = cluster.repository.startsWith('file:')
      ? 'a local clone has no pull requests'
      : `no entry of integrations.github, .gitlab or .gitea serves ${cluster.repository}`;
    return { status: 'unavailable', cause };
  }
  return undefined;
}
