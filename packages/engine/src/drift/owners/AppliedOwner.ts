import { RenderedObject } from '../../render/types';
import { LiveOwner, Settled } from './LiveOwner';

/** An owner, rendered as it was applied. With a gap, its objects cannot be compared. */
export interface AppliedOwner extends Settled {
  live?: LiveOwner;
  /** By key, its objects at a later version, which it may have applied in part. */
  attempted?: ReadonlyMap<string, RenderedObject>;
}

/** An owner whose objects can be compared. */
export type ComparableOwner = AppliedOwner & { live: LiveOwner };

/** Whether an owner's objects can be compared. */
export function isComparable(owner: AppliedOwner): owner is ComparableOwner {
  return owner.gap === undefined;
}
