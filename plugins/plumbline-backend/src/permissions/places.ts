import { objectKey, ObjectRef, OwnerRef } from '@plumbline/model';
import { isKustomization } from '../matching/kinds';
import { Place } from './rules';

/** Finds an owner, and so its parent. The root has none. */
export type OwnerLookup = (ref: ObjectRef) => { parent?: OwnerRef } | undefined;

/** Conditions name Kustomizations only. Anyone could call a HelmRelease after another team's. */
const namesOf = (ref: ObjectRef) => (isKustomization(ref) ? [`${ref.namespace}/${ref.name}`] : []);

function lineOf(owner: ObjectRef, lookUp: OwnerLookup, below: string[] = []): Place['owners'] {
  const key = objectKey(owner);
  const found = below.includes(key) ? undefined : lookUp(owner);
  if (!found) {
    return [...namesOf(owner), undefined];
  }
  const above = found.parent ? lineOf(found.parent, lookUp, [...below, key]) : [];
  return [...namesOf(owner), ...above];
}

/** Anywhere in a cluster. */
export const anywhereIn = (cluster: string): Place => ({ cluster, owners: [undefined] });

/** Any of the objects of an owner. */
export function anywhereUnder(owner: OwnerRef, lookUp: OwnerLookup): Place {
  return { cluster: owner.cluster, owners: lineOf(owner, lookUp) };
}

/** The place of an object. A Namespace is in itself, and a Kustomization is deployed by itself too. */
export function placeOf(
  { owner, object }: { owner: OwnerRef; object: ObjectRef },
  lookUp: OwnerLookup,
): Place {
  const isNamespace = object.group === '' && object.kind === 'Namespace';
  return {
    cluster: owner.cluster,
    namespace: isNamespace ? object.name : object.namespace,
    owners: [...namesOf(object), ...lineOf(owner, lookUp)],
  };
}
