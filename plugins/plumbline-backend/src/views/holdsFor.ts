import { Grants } from '../permissions/Caller';
import { placeOf } from '../permissions/places';
import { AboutObject } from './ClusterView';
import { Scope } from './Scope';

/** Whether the caller has a permission for an object. */
export function holdsFor(
  { grants, ownerOf }: Pick<Scope, 'grants' | 'ownerOf'>,
  permission: keyof Grants,
  item: AboutObject,
): boolean {
  return grants[permission].allows(placeOf(item, ref => ownerOf(item.owner.cluster, ref)));
}
