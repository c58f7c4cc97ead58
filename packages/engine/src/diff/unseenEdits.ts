import { Change, ownerKey, Problem } from '@plumbline/model';
import { Release } from '../helm/Release';
import { placeOf } from '../render/placeOf';
import { OwnerRender } from '../render/types';
import { isSame } from '../secrets/tracked';
import { DiffSide, isRendered } from './DiffSide';

/** Warns of each release among `compared` whose chart or values change, and none of whose objects does. */
export function unseenEdits(base: DiffSide, compared: OwnerRender[], changes: Change[]): Problem[] {
  const changed = new Set(changes.map(({ owner }) => ownerKey(owner)));
  return compared.flatMap((owner): Problem | [] => {
    const twin = owner.release && base.get(owner.ref);
    const isQuiet = twin && [twin, owner].every(isRendered) && !changed.has(ownerKey(owner.ref));
    const warning = isQuiet && twin.release && warningFor(twin.release, owner.release!);
    return warning
      ? {
          ...warning,
          severity: 'warning',
          owner: owner.ref,
          side: 'head',
          ...placeOf(owner.origin),
        }
      : [];
  });
}

/** The edit may lie in a branch that only the real cluster takes. Where there is none such, a value is likely misspelt. */
function warningFor(old: Release, { chart, values, guessed = [] }: Release) {
  const isNewChart = old.chart?.id !== chart?.id;
  const hasNewValues = !isSame(old.values, values);
  if (guessed.length > 0 && (isNewChart || hasNewValues)) {
    const message = `Its ${isNewChart ? 'chart changes' : 'values change'} and no object does, but it is rendered without ${guessed.join(' and ')}, so the edit may still have an effect. Compare with a cluster at hand, or give the variables.`;
    return { code: 'edit-unseen', message };
  }
  const message = `Its values change and no object of the chart ${chart?.name} does. If one should, check their names against the chart's own values.`;
  return hasNewValues && !isNewChart ? { code: 'values-unused', message } : undefined;
}
