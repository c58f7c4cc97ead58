import { OwnerRef } from '@plumbline/model';
import { Remotes } from '../fetch/Remotes';
import type { Helm } from '../helm/Helm';
import { Declaration, Declarations } from '../render/Declaration';
import { AppliedState, ClusterEntry } from '../render/types';
import { BuildMemory } from './BuildMemory';
import type { Sources } from './source/Sources';

/** What the owners of one cluster share, in one pass. */
export interface ClusterContext {
  entry: ClusterEntry;
  repositoryUrl: string;
  memory: BuildMemory;
  helm?: Helm;
  remotes: Remotes;
  sources: Sources;
  declarations: Declarations;
  applied?: AppliedState;
}

/** An owner that is to be rendered. */
export interface OwnerTask {
  owner: Declaration;
  parent?: OwnerRef;
  /** Where its source is to be read, when that is not where the source's ref points: a commit, or an OCI digest. */
  commit?: string;
  /** For a HelmRelease: the chart that is installed, to be used whatever the spec's range now selects. */
  released?: { chartVersion: string; ociDigest?: string };
}
