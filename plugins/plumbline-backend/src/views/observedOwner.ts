import { objectKey, ObjectRef } from '@plumbline/model';
import { Observation } from '../database/findings';
import { derived } from '../derived';
import { ClusterView } from './ClusterView';

const ownersOf = derived(
  ({ owners }: Observation) => new Map(owners.map(owner => [objectKey(owner.ref), owner])),
);

/** What the last drift scan saw of an owner. */
export function observedOwner({ observation }: ClusterView, ref: ObjectRef) {
  return observation && ownersOf(observation).get(objectKey(ref));
}
