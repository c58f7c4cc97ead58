import { objectKey, ObjectRef, OwnerRef } from '@plumbline/model';
import { StoredObject, StoredOwner } from '../database/renders';
import { isHelmRelease } from '../matching/kinds';
import { indexObjects, ObjectIndex } from '../matching/ObjectIndex';

/** Whether the objects of an owner are known as the branch has them now. */
export const isRendered = ({ status }: StoredOwner) => ['rendered', 'partial'].includes(status);

/** The stored owners and objects of a cluster, in memory and without manifests. */
export class RenderedCluster {
  readonly owners: readonly StoredOwner[];
  readonly objects: readonly StoredObject[];
  readonly index: ObjectIndex;
  readonly #byKey;

  constructor(owners: StoredOwner[], objects: StoredObject[]) {
    this.owners = owners;
    this.objects = objects;
    this.index = indexObjects(objects, owners);
    this.#byKey = new Map(owners.map(owner => [objectKey(owner.ref), owner]));
  }

  /** The owner of this name. */
  owner(ref: ObjectRef): StoredOwner | undefined {
    return this.ownerAt(objectKey(ref));
  }

  /** The owner of this `objectKey`. */
  ownerAt(key: string): StoredOwner | undefined {
    return this.#byKey.get(key);
  }

  /** Whether any owner renders an object. */
  has(object: ObjectRef): boolean {
    return this.index.named(object.name).some(({ ref }) => objectKey(ref) === objectKey(object));
  }

  /** Whether an object is a HelmRelease whose chart is not rendered. */
  isUnexpanded(ref: ObjectRef): boolean {
    if (!isHelmRelease(ref)) {
      return false;
    }
    const owner = this.owner(ref);
    return !owner || !isRendered(owner);
  }

  /** What an owner renders. */
  objectsOf(owner: ObjectRef): StoredObject[] {
    return this.index.appliedBy(owner).filter((object): object is StoredObject => 'id' in object);
  }

  /** The owners above one, from the root down. */
  parentsOf(ref: ObjectRef): OwnerRef[] {
    const parent = this.owner(ref)?.parent;
    return parent ? [...this.parentsOf(parent), parent] : [];
  }
}
