import { FieldPath, JsonObject, ObjectRef, Unobserved } from '@plumbline/model';
import { ReadFailure } from '../cluster/ReadFailure';
import { LiveObject, ManagedFieldsEntry } from '../cluster/types';
import { AppliedVersion } from '../render/AppliedState';
import { OwnerRender, RenderedObject } from '../render/types';
import { TrackedObject } from '../secrets/OpaqueValue';
import { Difference } from './compare/types';
import { Stamp } from './noise/Stamps';
import { LiveOwnerStatus } from './types';

/** Why something cannot be compared, and how to mend that. */
export type Gap = Pick<Unobserved, 'reason' | 'detail' | 'needs'>;

/** An object that an owner says it applied. */
export type InventoryEntry = { ref: ObjectRef; version: string };

/** A cluster's owners, of every kind. Its answers are those of one moment. */
export interface LiveOwners {
  /** What their controllers write on objects by design. */
  stamps: readonly Stamp[];
  isOwner(ref: ObjectRef): boolean;
  readOwner(ref: ObjectRef): Promise<LiveOwner | Gap>;
  /** The commit or digest that a source is at. */
  revisionOf(source: ObjectRef): Promise<string | undefined>;
}

/** The controller that applies the objects of one kind of owner. */
export interface Applier {
  /** Its name in `managedFields`. */
  manager: string;
  /** The key of a label that it puts on all that it applies. */
  label: string;
  /** The owner that an object's labels name. */
  ownerOf(object: LiveObject): ObjectRef | undefined;
  /** The entries that claim the labels which name an owner. */
  writersOfOwnership(object: LiveObject): ManagedFieldsEntry[];
  /** Whether an object says that it is not to be deleted. */
  isKeptOnPurpose(object: LiveObject): boolean;
  /** Whether it labels such an object without keeping track of it, so that it is no orphan. */
  isUntracked?(object: LiveObject): boolean;
}

/**
 * How sure it is that a render is what was applied. Short of `exact`, what the applier itself wrote is not drift.
 *
 * - `exact`: it is made from a commit, or taken from the cluster's record.
 * - `verified`: it is made again from inputs that are known to be the same.
 * - `unverified`: an input may have changed since, so a field that is absent may never have been there.
 * - `incomplete`: an input that may set anything was not read, so no declared value is certain either.
 */
export type Fidelity = 'exact' | 'verified' | 'unverified' | 'incomplete';

/** Whether a render was made from the inputs that were applied. */
export function isVerified(fidelity: Fidelity): boolean {
  return fidelity === 'exact' || fidelity === 'verified';
}

/** A render, as the cluster's knowledge corrects it. */
export interface Settled {
  render: OwnerRender;
  fidelity: Fidelity;
  gap?: Gap;
  /** Why the render may hold more than the cluster got, so that what is yet to be applied is not known. */
  unfinished?: string;
  /** Its objects in the form that a render of the branch has, where that is another. */
  asRendered?: readonly RenderedObject[];
}

/** An owner as the cluster holds it. */
export interface LiveOwner {
  applier: Applier;
  manifest: JsonObject;
  status: LiveOwnerStatus;
  /** Why its objects cannot be compared with this cluster. */
  gap?: Gap;
  /** Absent when it has applied nothing, or does not say what. */
  applied?: AppliedVersion;
  /** A later version than the applied one, which it is applying or has failed to: any object may be at either. */
  attempted?: AppliedVersion;
  inventory?: readonly InventoryEntry[];
  /** Changes whenever it may have applied something else. */
  progress: string;
  /** The shell commands that make it reconcile now, and apply everything again where it would not by itself. */
  commands: { reconcile?: string; force?: string };
  /** Without it, a render is exact. */
  settle?(render: OwnerRender): Promise<Settled>;
  /** What it sends to the server for a rendered object. */
  asApplied(object: RenderedObject): TrackedObject;
  /** Its manifest without an edit that Git made to it, if that edit bears on what it renders. */
  withoutEdit?(before: TrackedObject, after: TrackedObject): TrackedObject | undefined;
  controlsOf(declared: RenderedObject, live: LiveObject | undefined): Controls;
  /** Whether it is yet to delete an object that is in its inventory and that it no longer renders. */
  prunes(object: LiveObject): boolean;
  variables?: LiveVariables;
  /** The objects that hold its variables or values. */
  holders: readonly ObjectRef[];
  /** Whether its objects may hold secrets that no render has: it decrypts them, or looks them up. */
  hasOwnSecrets: boolean;
  /** Its status message, less all that may quote a value. */
  bareMessage?: string;
}

/** The variables that an owner takes from other objects. */
export interface LiveVariables {
  /** Whether a variable feeds a field. */
  feed(render: OwnerRender, object: RenderedObject, path: FieldPath): boolean;
  /** Whether one of those objects was edited after the last apply. */
  wereEdited(): Promise<boolean>;
  /** Why one of them could not be read. */
  gap(): Promise<Gap | undefined>;
}

/** How an owner treats one of its objects. */
export interface Controls {
  /** What Git asks it to hold in place. */
  enforces: 'fields' | 'existence' | 'nothing';
  /** JSON pointers to what it leaves to others. */
  ignored: readonly string[];
  /** Whether it creates the object again at its next reconciliation. */
  recreates: boolean;
  /** Whether it undoes a difference at its next reconciliation. */
  reverts(difference: Difference, writers: readonly ManagedFieldsEntry[]): boolean;
}

/** Whether an answer is the lack of one. */
export function isGap<T extends object>(answer: T | Gap): answer is Gap {
  return 'reason' in answer && 'detail' in answer;
}

/** The gap that a failed read leaves. */
export function gapOf({ reason, message, needs }: ReadFailure): Gap {
  return { reason, detail: message, ...(needs && { needs }) };
}
