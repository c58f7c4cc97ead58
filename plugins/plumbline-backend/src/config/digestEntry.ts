import { digestOf } from '../digestOf';
import { Cluster } from './Settings';

/** Changes with each setting that says what a cluster renders. */
export function digestEntry({ repository, branch, path, variables, artifacts }: Cluster): string {
  return digestOf(repository, branch, path, variables, artifacts);
}
