import { plumblineAnnotations } from '@plumbline/backstage-plugin-common';
import type { Refs } from '@plumbline/engine';
import { Cluster } from '../config/Settings';

/** A branch, at a commit. */
export type Tip = { branch: string; revision: string };

/** The tip of the branch that a cluster follows. Throws when there is no such branch. */
export function branchTip(cluster: Cluster, refs: Refs): Tip {
  const branch = cluster.branch ?? refs.defaultBranch;
  const revision = refs.branches.get(branch);
  if (!revision) {
    const setting = cluster.registeredBy
      ? `${plumblineAnnotations.branch} on ${cluster.registeredBy}`
      : `plumbline.clusters.${cluster.name}.branch`;
    throw new Error(`${cluster.repository} has no branch ${branch}. Check ${setting}.`);
  }
  return { branch, revision };
}
