import { objectKey, ObjectRef, OwnerRef } from '@plumbline/model';
import { FACETS, Lookup, Search } from './facets';
import { KeyIndex } from './KeyIndex';
import { isHelmRelease } from './kinds';
import { ObjectFacts } from './ObjectFacts';

/** The objects of one cluster, arranged for matching. */
export class ObjectIndex {
  /** Each facet is arranged when it is first asked for. */
  static of(objects: readonly ObjectFacts[]): ObjectIndex {
    const facets: Partial<Record<Lookup['facet'], KeyIndex<ObjectFacts>>> = {};
    return new ObjectIndex(({ facet, keys }) => {
      if (keys.length === 0) {
        return objects;
      }
      facets[facet] ??= new KeyIndex(objects, FACETS[facet]);
      return facets[facet].withRarest(keys);
    });
  }

  private constructor(readonly lookUp: (lookup: Lookup) => readonly ObjectFacts[]) {}

  all(): readonly ObjectFacts[] {
    return this.lookUp({ facet: 'name', keys: [] });
  }

  named(name: string): ObjectFacts[] {
    return this.lookUp({ facet: 'name', keys: [name] }).filter(({ ref }) => ref.name === name);
  }

  /** What an owner applies. */
  appliedBy(owner: ObjectRef): ObjectFacts[] {
    return this.lookUp({ facet: 'owner', keys: [objectKey(owner)] }).filter(
      it => !it.isAssumedRoot,
    );
  }

  find({ lookup, selects }: Search): ObjectFacts[] {
    return this.lookUp(lookup).filter(selects);
  }

  /** The index as it would be with some objects gone and others added. It copies nothing. */
  amended(added: ObjectFacts[], isGone?: (object: ObjectFacts) => boolean): ObjectIndex {
    const extra = ObjectIndex.of(added);
    return new ObjectIndex(lookup => [
      ...this.lookUp(lookup).filter(object => !isGone?.(object)),
      ...extra.lookUp(lookup),
    ]);
  }

  /** The same index, which adds each lookup to a list. */
  noting(lookups: Lookup[]): ObjectIndex {
    return new ObjectIndex(lookup => {
      lookups.push(lookup);
      return this.lookUp(lookup);
    });
  }
}

/** Indexes objects. An owner that is not among them, such as an assumed root, can be selected like one. */
export function indexObjects(
  objects: readonly ObjectFacts[],
  owners: readonly { ref: OwnerRef; parent?: OwnerRef }[],
): ObjectIndex {
  const names = new Set(owners.map(({ ref }) => ref.name));
  const declared = new Set(
    objects.filter(({ ref }) => names.has(ref.name)).map(({ ref }) => objectKey(ref)),
  );
  const standIns = owners
    .filter(({ ref }) => !declared.has(objectKey(ref)))
    .map(({ ref: { cluster, ...ref }, parent }): ObjectFacts => ({
      ref,
      owner: parent ?? { cluster, ...ref },
      isAssumedRoot: !parent,
    }));
  return ObjectIndex.of([...objects, ...standIns]);
}

/** The HelmRelease whose chart makes an object, if one does. */
export function releaseOf({ owner }: ObjectFacts, index: ObjectIndex): ObjectFacts | undefined {
  return isHelmRelease(owner)
    ? index.named(owner.name).find(({ ref }) => objectKey(ref) === objectKey(owner))
    : undefined;
}
