import { describeRef } from '@plumbline/model';
import { OwnerRender } from '../../render/types';
import { isSame } from '../../secrets/tracked';
import { DiffSide } from '../DiffSide';
import { Rule, some } from './Rule';

/** Two owners that apply one object overwrite each other, and either can prune it. */
export const twoOwners: Rule = ({ ref, after, head }) => {
  const claims = after ? head.claimsOn(ref, after.owner) : [];
  const owners = claims
    .filter(({ owner, object }) => owner.applies(object) === 'always')
    .map(({ owner }) => describeRef(owner.ref));
  const message = `${describeRef(ref)} is applied by ${owners.length} owners, which overwrite each other: ${some(owners)}`;
  return owners.length > 1 ? [{ code: 'two-owners', severity: 'warning', message }] : [];
};

/** A suspended owner applies nothing: not its objects, and not the coming or going of the owners below it. */
export const suspendedOwner: Rule = ({ before, after, base, head }) => {
  const blocker = after
    ? suspendedAbove(after.owner, head, base, head)
    : suspendedAbove(before?.owner, base, head, head);
  if (!blocker) {
    return [];
  }
  const message = `${describeRef(blocker.ref)} is suspended, so its changes wait until it is resumed`;
  return [{ code: 'suspended', severity: 'warning', message }];
};

/** The nearest owner that is on both sides is the one that acts. */
function suspendedAbove(
  owner: OwnerRender | undefined,
  own: DiffSide,
  other: DiffSide,
  head: DiffSide,
): OwnerRender | undefined {
  if (!owner || head.get(owner.ref)?.suspended) {
    return owner;
  }
  const twin = other.get(owner.ref);
  // A release gets new values and versions through its parent.
  const isToldByParent = twin?.release && !isSame(twin.manifest, owner.manifest);
  return twin && !isToldByParent
    ? undefined
    : suspendedAbove(own.get(owner.parent), own, other, head);
}
