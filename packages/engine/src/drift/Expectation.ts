import { objectKey, ObjectRef } from '@plumbline/model';
import { refOf } from '../render/objectRef';
import { RenderedObject } from '../render/types';
import { OpaqueValue, TrackedObject } from '../secrets/OpaqueValue';
import { reveal, valueAt } from '../secrets/tracked';
import { ComparableOwner } from './owners/AppliedOwner';
import { isVerified } from './owners/Fidelity';

/** An object that should be in the cluster. */
export interface Expectation {
  owner: ComparableOwner;
  object: RenderedObject;
  /** What its owner sends to the server. */
  manifest: TrackedObject;
  /** Its real name, which may be secret. It has none when a variable of unknown value feeds it. */
  target?: ObjectRef;
  version: string;
  /** False when the owner's inventory lacks it. */
  wasApplied: boolean;
}

/** The objects of an owner, with the names under which the cluster knows them. Where the render is in doubt, the inventory says which there are. */
export function expectationsOf(
  owner: ComparableOwner,
  objects: readonly RenderedObject[] = owner.render.objects,
): Expectation[] {
  const inventory = owner.live.inventory?.map(({ ref }) => ref);
  const listed = new Set(inventory?.map(objectKey));
  // An inventory drops the namespace that a cluster-scoped object was declared with.
  const isListed = (ref: ObjectRef) =>
    listed.has(objectKey(ref)) || listed.has(objectKey({ ...ref, namespace: '' }));

  return objects.flatMap(object => {
    const manifest = owner.live.asApplied(object);
    const { apiVersion = '', kind = '', metadata } = manifest;
    const [namespace = '', name = ''] = ['namespace', 'name'].map(key => valueAt(metadata, key));
    const identity = { apiVersion, kind, metadata: { namespace, name } };
    const isUnknown = [apiVersion, kind, namespace, name].some(
      part => part instanceof OpaqueValue && part.unknown !== undefined,
    );

    const target = isUnknown ? undefined : refOf(reveal(identity));
    const version = String(reveal(apiVersion)).split('/').at(-1)!;
    const isInInventory = target !== undefined && isListed(target);
    const mayNotExist = object.doubt !== undefined || !isVerified(owner.fidelity);
    if (mayNotExist && inventory && !isInInventory) {
      return [];
    }
    const wasApplied = inventory ? isInInventory : !mayNotExist;
    return { owner, object, manifest, target, version, wasApplied };
  });
}
