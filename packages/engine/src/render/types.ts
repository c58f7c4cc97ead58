import {
  FieldPath,
  ObjectRef,
  Origin,
  OriginStep,
  OwnerRef,
  OwnerStatus,
  Problem,
} from '@plumbline/model';
import type { Variables } from '../flux/postBuild/variables';
import type { Artifact } from '../flux/source/Artifact';
import type { Release } from '../helm/Release';
import { TrackedObject } from '../secrets/OpaqueValue';
import { ClusterEntry } from './ClusterEntry';

/** One object that an owner applies. */
export interface RenderedObject {
  /** Safe to show: a name that a secret or unknown variable feeds is given as it was typed, `${VARIABLE}` and all. */
  ref: ObjectRef;
  /** Its name without the hash suffix, when a generator gave it one. */
  unhashedName?: string;
  /** As `flux build` prints it. */
  manifest: TrackedObject;
  /** Where it is declared in Git. Without `repository`, that is in the renderer's. */
  declaredAt?: { repository?: string; file: string; line: number };
  /** Of a chart: it is in a `crds` folder, or is a hook. */
  role?: 'crd' | 'hook';
  /** Why it may have another name, or not be there at all. */
  doubt?: string;
}

/** What an owner read of one repository, at one commit. */
export interface RepositoryRead {
  /** Its URL, safe to show. */
  repository: string;
  /** The branch that is followed. A tag or a commit has none. */
  branch?: string;
  /** A working tree and the result of a merge have none. */
  revision?: string;
  /** Sorted. */
  files: readonly string[];
}

/** How an owner treats what it renders. */
export interface ApplyPolicy {
  suspended: boolean;
  /**
   * Equal for owners that apply to the same cluster. Empty for the cluster that the owner is in.
   * @internal
   */
  destination: string;
  /** The object that gives it its files. */
  source: ObjectRef;
  /**
   * The owners that apply each commit before this one does, provided that they have the same source.
   * @internal
   */
  appliesAfter: ObjectRef[];
  /**
   * Whether it keeps an object up to date, only creates it, or leaves it alone.
   * @internal
   */
  applies(object: RenderedObject): 'always' | 'once' | 'never';
  /**
   * Whether it deletes and creates an object that the API server refuses to change.
   * @internal
   */
  recreates(object: RenderedObject): boolean;
  /**
   * Whether it deletes an object that it no longer renders.
   * @internal
   */
  prunes(object: RenderedObject): boolean;
  /**
   * Whether it deletes an object when it is itself deleted.
   * @internal
   */
  prunesWhenDeleted(object: RenderedObject): boolean;
}

/** One owner, rendered at one revision. */
export interface OwnerRender extends ApplyPolicy {
  ref: OwnerRef;
  /** The owner whose output holds this one. The root has none. */
  parent?: OwnerRef;
  /** The owner's own object. */
  manifest: TrackedObject;
  /** Where that object is declared. An assumed root has no such place. */
  origin?: Origin;
  status: OwnerStatus;
  /** The repository that its source reads, when that is not the renderer's. */
  repository?: string;
  /** The digest of the OCI artifact that its source is, when that was pulled. It then has no `revision`. */
  digest?: string;
  /** The commit that its source was at. A working tree and the result of a merge have none. */
  revision?: string;
  /** The branch that its source follows, where that is known. */
  branch?: string;
  /** The very same array as in an earlier render, when nothing in the read set has moved since. */
  objects: readonly RenderedObject[];
  problems: readonly Problem[];
  /** The files of the renderer's repository that it read, sorted, whether it rendered or failed. */
  files: readonly string[];
  /** Every repository behind its source and its remote bases, the renderer's too, even where it read no file. */
  reads: readonly RepositoryRead[];
  /** Only a HelmRelease has one. */
  release?: Release;
  /**
   * What it was built from, as far as its render got.
   * @internal
   */
  inputs?: { artifact: Artifact; variables?: Variables };
  /** Where an object is declared or, with a path, the line that has the last word on that field. */
  originOf(object: RenderedObject, path?: FieldPath): Origin | undefined;
  /** All that set a field, oldest first. A new question may render the owner again, with tracing on. */
  explain(object: RenderedObject, path: FieldPath): OriginStep[];
}

/** Every owner of one cluster, parents before their children. */
export interface ClusterRender {
  entry: ClusterEntry;
  owners: OwnerRender[];
}
