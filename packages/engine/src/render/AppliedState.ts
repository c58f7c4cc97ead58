import { JsonObject, ObjectRef, OwnerRef } from '@plumbline/model';
import { TrackedObject } from '../secrets/OpaqueValue';
import type { OwnerRender } from './types';

/** Which state of its source an owner applied. It says as much as the cluster knows. */
export interface AppliedVersion {
  /** A commit of the repository that it reads, or that its artifact was built from. */
  commit?: string;
  /** The digest of its OCI artifact. */
  digest?: string;
  /** For a HelmRelease: the chart that is installed, to be used whatever the spec's range now selects. */
  released?: { chartVersion: string; ociDigest?: string };
}

/** What a running cluster says, for a render of what was applied instead of what a branch holds. */
export interface AppliedState {
  /** The owner's live object, and what it applied. Without an answer it is rendered as Git declares it. */
  ofOwner(ref: OwnerRef): Promise<(AppliedVersion & { manifest: TrackedObject }) | undefined>;
  /** A ConfigMap or Secret that feeds variables or values, and that the repository does not render with known values. */
  variableSource(ref: ObjectRef): Promise<JsonObject | 'absent' | 'unreadable'>;
  /** The commit or digest that a live GitRepository or OCIRepository is at. */
  revisionOf?(source: ObjectRef): Promise<string | undefined>;
  /** Has the last word on each render, before owners are sought in it: a cluster may know better what was applied. */
  amend?(render: OwnerRender): Promise<OwnerRender>;
}
