import { Change, ownerKey, Problem } from '@plumbline/model';
import { placeOf } from '../render/placeOf';
import { isSame } from '../secrets/tracked';
import { DiffSide, isRendered } from './DiffSide';

/** An edit of a chart or its values that changes no object may lie in a branch that only the real cluster takes. */
export function unseenEdits(base: DiffSide, head: DiffSide, changes: Change[]): Problem[] {
  const changed = new Set(changes.map(({ owner }) => ownerKey(owner)));
  return head.owners.flatMap((owner): Problem[] => {
    const twin = base.get(owner.ref);
    const [old, now] = [twin && isRendered(twin) ? twin.release : undefined, owner.release];
    if (!old || !now?.guessed?.length || changed.has(ownerKey(owner.ref))) {
      return [];
    }
    const isNewChart = old.chart?.id !== now.chart?.id;
    if (!isNewChart && isSame(old.values, now.values)) {
      return [];
    }
    const message = `Its ${isNewChart ? 'chart changes' : 'values change'} and no object does, but it is rendered without ${now.guessed.join(' and ')}, so the edit may still have an effect. Compare with a cluster at hand, or give the variables.`;
    return [
      {
        code: 'edit-unseen',
        severity: 'warning',
        message,
        owner: owner.ref,
        side: 'head',
        ...placeOf(owner.origin),
      },
    ];
  });
}
