import { describeRef, objectKey, ObjectRef, OwnerRef } from '@plumbline/model';
import { writersOf } from '../cluster/managedFields';
import { LiveObject } from '../cluster/types';
import { OpaqueValue } from '../secrets/OpaqueValue';
import { Difference } from './compare/types';
import { Expectation } from './Expectation';
import { Gap } from './Gap';
import { LiveState } from './LiveState';
import { AppliedOwner, ComparableOwner, isComparable } from './owners/AppliedOwner';
import { isVerified } from './owners/Fidelity';

const FOR_A_RELEASE = "Let the connection read Secrets, to compare with helm's own record.";
const UNREAD = new OpaqueValue(null, { unknown: 'values that were not read may set it' });

/** Parts the differences that are drift from those that may only be faults of a render which is not exact. */
export function weighDoubt(
  differences: Difference[],
  live: LiveObject,
  { fidelity, live: { applier } }: ComparableOwner,
): { drifted: Difference[]; doubted: Difference[] } {
  const isDoubted = ({ kind, isOrder, claimedAs, addedMembers }: Difference) => {
    if (kind === 'missing' || isOrder) {
      return !isVerified(fidelity);
    }
    // To write another value takes the field from the applier, so one that it still claims is as it applied it.
    const claims = (members?: Difference['addedMembers']) =>
      writersOf(live, claimedAs, members).some(({ manager }) => manager === applier.manager);
    return addedMembers?.length ? addedMembers.every(member => claims([member])) : claims();
  };
  const doubted = fidelity === 'exact' ? [] : differences.filter(isDoubted);
  const drifted = differences.filter(it => !doubted.includes(it));
  // A list that was edited may still hold what the unread values put there.
  const asUnread = (it: Difference) =>
    it.kind === 'changed' || Array.isArray(it.live) ? { ...it, declared: UNREAD } : it;
  return { doubted, drifted: fidelity === 'incomplete' ? drifted.map(asUnread) : drifted };
}

/** The objects that an owner applied and that its render, which is not exact, lacks. They are no orphans. */
export function unaccountedFor(
  owners: readonly AppliedOwner[],
  expectations: readonly Expectation[],
  state: LiveState,
): { owner: OwnerRef; refs: ObjectRef[]; gap: Gap }[] {
  const inexact = owners.filter(isComparable).filter(it => it.fidelity !== 'exact');
  if (inexact.length === 0) {
    return [];
  }
  const declared = new Set(
    expectations.flatMap(({ target: ref, version }) =>
      ref ? state.identify({ ref, version }) : [],
    ),
  );
  return inexact.flatMap(owner => {
    // A release also lists the CRDs that it was told to skip, and those of the subcharts that are off.
    const refs = appliedBy(owner, state).filter(
      it => !declared.has(objectKey(it)) && it.kind !== 'CustomResourceDefinition',
    );
    const detail = `${describeRef(owner.render.ref)} applied it, but does not render it again: it depends on an input that has changed, was not read, or is random.`;
    const gap: Gap = owner.render.release
      ? {
          reason: 'not-rendered',
          detail: `${detail} ${FOR_A_RELEASE}`,
          needs: { readSecrets: true },
        }
      : { reason: 'not-rendered', detail };
    return refs.length > 0 ? { owner: owner.render.ref, refs, gap } : [];
  });
}

function appliedBy({ render, live: { inventory, applier } }: ComparableOwner, state: LiveState) {
  const isOwn = ({ live }: { live: LiveObject }) => {
    const named = !applier.isUntracked?.(live) && applier.ownerOf(live);
    return (
      named &&
      objectKey(named) === objectKey(render.ref) &&
      applier.writersOfOwnership(live).some(it => it.manager === applier.manager)
    );
  };
  return (inventory ?? state.labelled().filter(isOwn)).map(({ ref }) => ref);
}
