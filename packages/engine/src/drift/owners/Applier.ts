import { ObjectRef } from '@plumbline/model';
import { LiveObject, ManagedFieldsEntry } from '../../cluster/types';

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
