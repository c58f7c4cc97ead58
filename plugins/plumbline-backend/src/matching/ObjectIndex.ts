import { objectKey, OwnerRef } from '@plumbline/model';
import { isHelmRelease } from './kinds';
import { ObjectFacts } from './ObjectFacts';

/** The objects of one cluster, arranged for matching. */
export interface ObjectIndex {
  all(): readonly ObjectFacts[];
  named(name: string): readonly ObjectFacts[];
  /** Those that have this name before their hash suffix. */
  generatedAs(name: string): readonly ObjectFacts[];
  /** What an owner applies. */
  appliedBy(owner: ObjectFacts['ref']): readonly ObjectFacts[];
}

/** Indexes objects. An owner that is not among them, such as an assumed root, can be selected like one. */
export function indexObjects(
  objects: readonly ObjectFacts[],
  owners: readonly { ref: OwnerRef; parent?: OwnerRef }[] = [],
): ObjectIndex {
  const names = new Set(owners.map(({ ref }) => ref.name));
  const declared = new Set(
    objects.filter(({ ref }) => names.has(ref.name)).map(({ ref }) => objectKey(ref)),
  );
  const standIns = owners
    .filter(({ ref }) => !declared.has(objectKey(ref)))
    .map(({ ref: { cluster, ...ref }, parent = { cluster, ...ref } }) => ({ ref, owner: parent }));
  const all = [...objects, ...standIns];
  const byName = Map.groupBy(all, object => object.ref.name);
  const byUnhashed = Map.groupBy(objects, object => object.unhashedName);
  const byOwner = Map.groupBy(
    [...objects, ...standIns.filter(({ ref, owner }) => objectKey(ref) !== objectKey(owner))],
    object => objectKey(object.owner),
  );
  return {
    all: () => all,
    named: name => byName.get(name) ?? [],
    generatedAs: name => byUnhashed.get(name) ?? [],
    appliedBy: owner => byOwner.get(objectKey(owner)) ?? [],
  };
}

/** The HelmRelease whose chart makes an object, if one does. */
export function releaseOf({ owner }: ObjectFacts, index: ObjectIndex): ObjectFacts | undefined {
  return isHelmRelease(owner)
    ? index.named(owner.name).find(({ ref }) => objectKey(ref) === objectKey(owner))
    : undefined;
}

/** The index as it would be with some objects gone and others added. It copies nothing. */
export function amendIndex(
  base: ObjectIndex,
  added: ObjectFacts[],
  isGone: (object: ObjectFacts) => boolean = () => false,
): ObjectIndex {
  const extra = indexObjects(added);
  const join = (read: (index: ObjectIndex) => readonly ObjectFacts[]) => [
    ...read(base).filter(object => !isGone(object)),
    ...read(extra),
  ];
  return {
    all: () => join(index => index.all()),
    named: name => join(index => index.named(name)),
    generatedAs: name => join(index => index.generatedAs(name)),
    appliedBy: owner => join(index => index.appliedBy(owner)),
  };
}
