import { isSameObject, ObjectRef, objectKey, ownerKey, OwnerRef } from '@plumbline/model';
import { ofKind } from '../render/byKind';
import { ClusterRender, OwnerRender, RenderedObject } from '../render/types';
import { textAt } from '../secrets/tracked';

/** An object, with the owner that applies it. */
export interface OwnedObject {
  owner: OwnerRender;
  object: RenderedObject;
}

/** One side of a cluster's diff. */
export class DiffSide {
  readonly owners: readonly OwnerRender[];
  readonly #byRef: Map<string, OwnerRender>;
  readonly #byKind = new Map<string, OwnedObject[]>();
  readonly #byName = new Map<string, Map<string, OwnedObject[]>>();

  constructor({ owners }: ClusterRender) {
    this.owners = owners;
    this.#byRef = new Map(owners.map(owner => [ownerKey(owner.ref), owner]));
  }

  get(ref: OwnerRef | undefined): OwnerRender | undefined {
    return ref && this.#byRef.get(ownerKey(ref));
  }

  /** Every object of a kind, in any group. */
  ofKind(kind: string): OwnedObject[] {
    const all =
      this.#byKind.get(kind) ??
      this.owners.flatMap(owner => ofKind(owner.objects, kind).map(object => ({ owner, object })));
    this.#byKind.set(kind, all);
    return all;
  }

  /** An object, once for each owner that applies it to the cluster that `beside` applies to. */
  claimsOn(ref: ObjectRef, beside: OwnerRender): OwnedObject[] {
    const byName =
      this.#byName.get(ref.kind) ??
      Map.groupBy(
        this.ofKind(ref.kind),
        ({ object }) => `${object.ref.namespace}/${object.ref.name}`,
      );
    this.#byName.set(ref.kind, byName);
    return (byName.get(`${ref.namespace}/${ref.name}`) ?? []).filter(
      ({ owner, object }) =>
        owner.destination === beside.destination && isSameObject(object.ref, ref),
    );
  }

  /** Whether the Namespace of an object of the `base` side is pruned, which deletes the object whatever it says. */
  #prunesNamespaceOf({ owner, object }: OwnedObject, base: DiffSide): boolean {
    const ref = { group: '', kind: 'Namespace', namespace: '', name: object.ref.namespace };
    return (
      this.claimsOn(ref, owner).length === 0 &&
      base
        .claimsOn(ref, owner)
        .some(claim => this.knowsObjectsOf(claim.owner, base) && this.#ownerPrunes(claim, base))
    );
  }

  /**
   * Whether this side knows what an owner of the `other` side applies here, be that nothing. It does not when the owner
   * did not render, or is absent because something above it did not.
   */
  knowsObjectsOf(owner: OwnerRender, other: DiffSide): boolean {
    const parent = other.get(owner.parent);
    const twin = this.twinOf(owner);
    return twin ? isRendered(twin) : !parent || this.knowsObjectsOf(parent, other);
  }

  /** The owner, if any, that gives one of the `other` side its variables or values, and whose objects this side does not know. */
  failedFeederOf(owner: OwnerRender, other: DiffSide): OwnerRender | undefined {
    return holdersOf(owner)
      .filter(({ ref }) => this.claimsOn(ref, this.owners[0]).length === 0)
      .flatMap(({ ref }) => other.claimsOn(ref, other.owners[0]))
      .find(feeder => !this.knowsObjectsOf(feeder.owner, other))?.owner;
  }

  /** An object that an owner of this side must take variables or values from, and that the change from `base` deletes. */
  lostSourceOf(owner: OwnerRender, base: DiffSide): ObjectRef | undefined {
    const isDeleted = (claim: OwnedObject) =>
      this.knowsObjectsOf(claim.owner, base) && this.prunes(claim, base);
    return holdersOf(owner).find(
      ({ ref, required }) =>
        required &&
        this.claimsOn(ref, this.owners[0]).length === 0 &&
        base.claimsOn(ref, base.owners[0]).some(isDeleted),
    )?.ref;
  }

  /** The owner of this side that stands for one of the other. A root that fails is known only by its assumed name. */
  twinOf(owner: OwnerRender): OwnerRender | undefined {
    return this.get(owner.ref) ?? (owner.parent ? undefined : this.owners[0]);
  }

  /** Whether an object of the `base` side is deleted once its owner no longer renders it. */
  prunes(owned: OwnedObject, base: DiffSide): boolean {
    return this.#ownerPrunes(owned, base) || this.#prunesNamespaceOf(owned, base);
  }

  /** An owner can see a commit before its parent has given it the new spec, so it prunes if either of its specs says so. */
  #ownerPrunes({ owner, object }: OwnedObject, base: DiffSide): boolean {
    const twin = this.get(owner.ref);
    if (twin) {
      return twin.prunes(object) || owner.prunes(object);
    }
    const parent = base.get(owner.parent);
    const itself = parent?.objects.find(({ ref }) => isSameObject(ref, owner.ref));
    return (
      owner.prunesWhenDeleted(object) &&
      (!parent || !itself || this.#ownerPrunes({ owner: parent, object: itself }, base))
    );
  }
}

function holdersOf({ inputs, release }: OwnerRender) {
  return release?.valueSources ?? inputs?.variables?.sources ?? [];
}

/** Whether an owner's objects are known. */
export function isRendered({ status }: OwnerRender): boolean {
  return status === 'rendered' || status === 'partial';
}

/** The identity of an object in its cluster. Unlike its `ref`, it holds what variables put into the name, secrets too. */
export function appliedKeyOf({ ref, manifest }: RenderedObject): string {
  const [name, namespace] = ['name', 'namespace'].map(key => textAt(manifest, 'metadata', key));
  return objectKey({ ...ref, name: name ?? ref.name, namespace: namespace ?? ref.namespace });
}
