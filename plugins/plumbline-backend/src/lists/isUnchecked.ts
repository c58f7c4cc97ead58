import { objectKey, ObjectRef, withoutHash } from '@plumbline/model';
import { Observation } from '../database/findings';
import { derived } from '../derived';
import { ClusterView } from '../views/ClusterView';

const checkedIn = derived(
  ({ checked }: Observation) =>
    new Set(checked.map(({ object }) => objectKey(withoutHash(object)))),
);

/** Whether no current drift scan has compared an object. */
export function isUnchecked({ states, observation }: ClusterView, ref: ObjectRef): boolean {
  const { status, stale } = states.drift;
  const isCurrent = observation && status === 'ok' && !stale;
  return !isCurrent || !checkedIn(observation).has(objectKey(withoutHash(ref)));
}
