import { Change, objectKey, ObjectRef, withoutHash } from '@plumbline/model';
import { isKustomization, isOwner, takesNamespace } from './kinds';
import { ObjectFacts } from './ObjectFacts';
import { ObjectIndex, releaseOf } from './ObjectIndex';

/** Its owner and, if a chart makes it, the owner of the release. */
function deployersOf(object: ObjectFacts, index: ObjectIndex): string[] {
  return [object, releaseOf(object, index) ?? []].flat().map(({ owner }) => objectKey(owner));
}

/** A workload brings only the configuration and the claims that were generated or written beside it. */
function companionsOf(object: ObjectFacts, index: ObjectIndex): ObjectFacts[] {
  const isAtHand = (other: ObjectFacts) =>
    object.ref.group.endsWith('.toolkit.fluxcd.io') ||
    other.unhashedName !== undefined ||
    deployersOf(object, index).includes(objectKey(other.owner));
  return (object.uses ?? []).flatMap(({ kind, namespace, name }) =>
    index
      .named(name)
      .filter(other => other.ref.kind === kind && other.ref.namespace === namespace)
      .filter(isAtHand),
  );
}

/** What an entity has in one cluster: the objects that matched, all that they apply, and their companions. */
export class Selection {
  readonly objects: readonly ObjectFacts[];
  /** Its objects, by `objectKey`. */
  readonly objectKeys = new Set<string>();
  /** The owners that deploy any of it. */
  readonly ownerKeys = new Set<string>();
  /** Its generated objects, without their hash suffixes. */
  readonly #generatedKeys = new Set<string>();
  readonly #namespaces = new Set<string>();

  constructor(matched: readonly ObjectFacts[], index: ObjectIndex) {
    // A set's iterator also visits what is added on the way.
    const found = new Set(matched);
    for (const object of found) {
      const applied = index.appliedBy(object.ref);
      [...applied, ...companionsOf(object, index)].forEach(other => found.add(other));
      this.objectKeys.add(objectKey(object.ref));
      this.#namespaces.add(object.ref.namespace);
      if (object.unhashedName) {
        this.#generatedKeys.add(objectKey({ ...object.ref, name: object.unhashedName }));
      }
      if (isOwner(object.ref) || applied.length > 0) {
        this.ownerKeys.add(objectKey(object.ref));
      }
      // A Kustomization is deployed by itself, as people see it, and not by its parent.
      if (!isKustomization(object.ref)) {
        deployersOf(object, index).forEach(key => this.ownerKeys.add(key));
      }
    }
    this.objects = [...found];
  }

  /** Whether an object is the entity's: also under another hash suffix, or left over by an owner taken whole. */
  has({ owner, object }: { owner: ObjectRef; object: ObjectRef }): boolean {
    return (
      this.objectKeys.has(objectKey(object)) ||
      this.objectKeys.has(objectKey(owner)) ||
      this.#generatedKeys.has(objectKey(withoutHash(object)))
    );
  }

  /** Whether a change removes or moves a Namespace that holds any of it, and so may delete it. */
  goesWith(change: Pick<Change, 'action' | 'object'>): boolean {
    return takesNamespace(change) && this.#namespaces.has(change.object.name);
  }

  /** Whether an owner deploys any of it. */
  isDeployedBy(owner: ObjectRef): boolean {
    return this.ownerKeys.has(objectKey(owner));
  }
}
