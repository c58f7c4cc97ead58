import { claimsOn, writersOf } from '../../cluster/managedFields';
import { LiveObject } from '../../cluster/types';
import { Difference } from '../compare/types';

/** Nobody claims a removal, or an order. */
export function writersOfDifference(live: LiveObject, difference: Difference) {
  const { kind, isOrder, claimedAs, addedMembers } = difference;
  return kind === 'missing' || isOrder ? [] : writersOf(live, claimedAs, addedMembers);
}

/** Those that only wrote into a list item too. A member of a set that none claims, or that is gone, is `unknown`'s. */
export function everyManagerOf(
  live: LiveObject,
  { claimedAs, addedMembers, conflicts }: Difference,
) {
  if (!addedMembers) {
    return claimsOn(live, claimedAs).map(({ entry }) => entry.manager ?? 'unknown');
  }
  const managers = addedMembers.flatMap(member => {
    const writers = writersOf(live, claimedAs, [member]);
    return writers.length > 0 ? writers.map(it => it.manager ?? 'unknown') : 'unknown';
  });
  return conflicts ? [...managers, 'unknown'] : managers;
}
