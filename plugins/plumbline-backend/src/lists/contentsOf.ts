import { objectKey } from '@plumbline/model';
import { StoredOwner } from '../database/renders';
import { isHelmRelease, isOwner, isWorkload } from '../matching/kinds';
import { ObjectIndex } from '../matching/ObjectIndex';

/** What an owner itself applies that runs something, and whether it applies owners that are no releases. */
export function contentsOf({ ref }: StoredOwner, index: ObjectIndex) {
  const applied = index.appliedBy(ref).map(object => object.ref);
  return {
    runners: applied.filter(it => isHelmRelease(it) || isWorkload(it)),
    isParent: applied.some(
      it => isOwner(it) && !isHelmRelease(it) && objectKey(it) !== objectKey(ref),
    ),
  };
}
