import { FieldPath, JsonObject, ObjectRef } from '@plumbline/model';
import { LiveObject, ManagedFieldsEntry } from '../../cluster/types';
import { AppliedVersion } from '../../render/AppliedState';
import { OwnerRender, RenderedObject } from '../../render/types';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { Difference } from '../compare/types';
import { Gap } from '../Gap';
import { Stamp } from '../noise/Stamps';
import { LiveOwnerStatus } from '../types';
import { Applier } from './Applier';
import { Fidelity } from './Fidelity';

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
