import { ObjectRef, OwnerRef } from '@plumbline/model';
import { ClusterRender, OwnerRender, RenderedObject } from '../render/types';

/** Who reads each file and who applies each object, by what the builds really read and made. */
export class OwnershipIndex {
  readonly #owners: OwnerRender[];
  readonly #readers = new Map<string, OwnerRef[]>();

  constructor(clusters: readonly ClusterRender[]) {
    this.#owners = clusters.flatMap(cluster => cluster.owners);
    for (const { ref, files } of this.#owners) {
      for (const file of files) {
        this.#readers.set(file, [...(this.#readers.get(file) ?? []), ref]);
      }
    }
  }

  /** The owners that read a file of the renderer's repository. Equal paths in other repositories do not count. */
  ownersOfFile(path: string): OwnerRef[] {
    return this.#readers.get(path) ?? [];
  }

  /** Each owner that applies an object, with that object. A generated one may be named without its hash suffix. */
  ownersOfObject({
    kind,
    namespace,
    name,
  }: Omit<ObjectRef, 'group'>): { owner: OwnerRender; object: RenderedObject }[] {
    const isIt = ({ ref, unhashedName }: RenderedObject) =>
      ref.kind.toLowerCase() === kind.toLowerCase() &&
      ref.namespace === namespace &&
      (ref.name === name || unhashedName === name);
    return this.#owners.flatMap(owner =>
      owner.objects.filter(isIt).map(object => ({ owner, object })),
    );
  }
}
