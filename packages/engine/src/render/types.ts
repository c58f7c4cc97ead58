import {
  FieldPath,
  JsonObject,
  ObjectRef,
  Origin,
  OwnerRef,
  OwnerStatus,
  Problem,
} from '@plumbline/model';
import type { Variables } from '../flux/postBuild/variables';
import type { Artifact } from '../flux/source/Artifact';
import { TrackedObject } from '../secrets/OpaqueValue';
import { ClusterEntry } from './ClusterEntry';

export type { ClusterEntry };

/** One object that an owner applies. */
export interface RenderedObject {
  /** Safe to show: a name that a secret or unknown variable feeds is given as it was typed, `${VARIABLE}` and all. */
  ref: ObjectRef;
  /** Its name without the hash suffix, when a generator gave it one. */
  unhashedName?: string;
  /** As `flux build` prints it. */
  manifest: TrackedObject;
  /** Where it is declared in the repository. */
  declaredAt?: { file: string; line: number };
}

/** One thing that set a field. */
export interface OriginStep {
  /** `resource`, a kustomization field such as `patches`, a field of the owner such as `spec.images`, or `variable NAME`. */
  by: string;
  /** Absent when no file says it, as for the labels that Flux adds to the objects of an assumed root. */
  origin?: Origin;
  removed?: boolean;
}

/** How an owner treats what it renders. */
export interface ApplyPolicy {
  suspended: boolean;
  /** Equal for owners that apply to the same cluster. Empty for the cluster that the owner is in. */
  destination: string;
  /** The object that gives it its files. */
  source: ObjectRef;
  /** The owners that apply each commit before this one does, provided that they have the same source. */
  appliesAfter: ObjectRef[];
  /** Whether it keeps an object up to date, only creates it, or leaves it alone. */
  applies(object: RenderedObject): 'always' | 'once' | 'never';
  /** Whether it deletes and creates an object that the API server refuses to change. */
  recreates(object: RenderedObject): boolean;
  /** Whether it deletes an object that it no longer renders. */
  prunes(object: RenderedObject): boolean;
  /** Whether it deletes an object when it is itself deleted. */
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
  /** The commit that its source was at. A working tree and the result of a merge have none. */
  revision?: string;
  /** The branch that its source follows, where that is known. */
  branch?: string;
  /** The very same array as in an earlier render, when nothing in the read set has moved since. */
  objects: readonly RenderedObject[];
  problems: readonly Problem[];
  /** The files of the repository that it read, sorted, whether it rendered or failed. */
  files: readonly string[];
  /** What it was built from, as far as its render got. For the engine's own use. */
  inputs?: { artifact: Artifact; variables?: Variables };
  /** Where an object is declared or, with a path, the line that has the last word on that field. */
  originOf(object: RenderedObject, path?: FieldPath): Origin | undefined;
  /** All that set a field, oldest first. The first call renders the owner again, with tracing on. */
  explain(object: RenderedObject, path: FieldPath): OriginStep[];
}

/** Every owner of one cluster, parents before their children. */
export interface ClusterRender {
  entry: ClusterEntry;
  owners: OwnerRender[];
}

/** What a running cluster says, for a render of what was applied instead of what a branch holds. */
export interface AppliedState {
  /** The owner's live object, and the commit that it applied. Without an answer it is rendered as Git declares it. */
  ofOwner(ref: OwnerRef): Promise<{ manifest: TrackedObject; commit: string } | undefined>;
  /** A ConfigMap or Secret that feeds variables, and that the repository does not render with known values. */
  variableSource(ref: ObjectRef): Promise<JsonObject | 'absent' | 'unreadable'>;
}
