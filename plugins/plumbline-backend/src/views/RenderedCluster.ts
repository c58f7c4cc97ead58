import { objectKey, ObjectRef, OwnerRef, Problem } from '@plumbline/model';
import { Knex } from 'knex';
import { readObjects, StoredObject } from '../database/objects';
import { readOwners, StoredOwner } from '../database/renders';
import { KeyIndex } from '../matching/KeyIndex';
import { isHelmRelease } from '../matching/kinds';
import { indexObjects, ObjectIndex } from '../matching/ObjectIndex';

/** Whether the objects of an owner are known as the branch has them now. */
export const isRendered = ({ status }: StoredOwner) => ['rendered', 'partial'].includes(status);

/** The addresses of the repositories in which an owner follows a branch beside the cluster's own. */
export const followedBy = ({ otherReads = [] }: StoredOwner) =>
  otherReads.flatMap(({ repository, branch }) => (branch === undefined ? [] : repository));

/** The stored owners and objects of a cluster, in memory and without manifests. */
export class RenderedCluster {
  /** The objects of an owner that a former render has too are not read again. */
  static async read(db: Knex, cluster: string, former?: RenderedCluster) {
    const owners = await readOwners(db, cluster);
    const isKept = ({ ref, objectsDigest }: StoredOwner) =>
      former?.owner(ref)?.objectsDigest === objectsDigest;
    const fresh = await readObjects(
      db,
      owners.flatMap(owner => (isKept(owner) ? [] : owner.ref)),
    );
    const objects = owners.flatMap(({ ref }) => fresh.get(ref) ?? former!.objectsOf(ref));
    return new RenderedCluster(owners, objects);
  }

  readonly owners: readonly StoredOwner[];
  readonly objects: readonly StoredObject[];
  readonly index: ObjectIndex;
  /** The owners whose objects are not known as the branch has them now. */
  readonly unrendered: readonly StoredOwner[];
  readonly problems: readonly Problem[];
  /** All that is {@link followedBy} its owners. */
  readonly followed: ReadonlySet<string>;
  readonly #byKey;

  constructor(owners: StoredOwner[], objects: StoredObject[]) {
    this.owners = owners;
    this.objects = objects;
    this.index = indexObjects(objects, owners);
    this.unrendered = owners.filter(owner => !isRendered(owner));
    this.problems = owners.flatMap(({ ref, problems }) =>
      problems.map(it => ({ owner: ref, ...it })),
    );
    this.followed = new Set(owners.flatMap(followedBy));
    this.#byKey = new KeyIndex(owners, owner => [objectKey(owner.ref)]);
  }

  /** The owner of this name. */
  owner(ref: ObjectRef): StoredOwner | undefined {
    return this.#byKey.withRarest([objectKey(ref)])[0];
  }

  /** The owners that have these `objectKey`s. */
  ownersAt(keys: Iterable<string>): StoredOwner[] {
    return this.#byKey.withAny(keys);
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
