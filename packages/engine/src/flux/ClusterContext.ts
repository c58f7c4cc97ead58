import { OwnerRef } from '@plumbline/model';
import { Remotes } from '../fetch/Remotes';
import type { Helm } from '../helm/Helm';
import { AppliedVersion } from '../render/AppliedState';
import { Declaration, Declarations } from '../render/Declaration';
import { AppliedState } from '../render/AppliedState';
import { ClusterEntry } from '../render/ClusterEntry';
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

/** An owner that is to be rendered. A version says where its source is read, when that is not where its ref points. */
export interface OwnerTask extends AppliedVersion {
  owner: Declaration;
  parent?: OwnerRef;
  /** The `destination` of its parent, which is where the owner itself is. */
  home?: string;
}
