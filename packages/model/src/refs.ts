/** Names a Kubernetes object, whatever its API version. A part that it lacks is `''`. */
export type ObjectRef = { group: string; kind: string; namespace: string; name: string };

/** Names what applies objects to a cluster, such as a Flux Kustomization. */
export type OwnerRef = ObjectRef & { cluster: string };

/** A line of a file in Git. `revision` is a commit; a working tree has none. */
export type Origin = { repository: string; revision?: string; file: string; line: number };

/** One thing that set a field. */
export type OriginStep = {
  /** `resource`, a kustomization field such as `patches`, a field of the owner such as `spec.images`, or `variable NAME`. */
  by: string;
  /** Absent when no file says it, as for the labels that Flux adds to the objects of an assumed root. */
  origin?: Origin;
  removed?: boolean;
};

/** A map key that is equal for equal objects. */
export function objectKey({ group, kind, namespace, name }: ObjectRef): string {
  return JSON.stringify([group, kind, namespace, name]);
}

/** Whether two references name one object. Many times faster than comparing their keys. */
export function isSameObject(a: ObjectRef, b: ObjectRef): boolean {
  return (
    a.name === b.name && a.kind === b.kind && a.namespace === b.namespace && a.group === b.group
  );
}

/** A map key that is equal for equal owners. */
export function ownerKey({ cluster, group, kind, namespace, name }: OwnerRef): string {
  return JSON.stringify([cluster, group, kind, namespace, name]);
}

/** An object as messages name it: `Deployment shop/cart`, `Namespace shop`. */
export function describeRef({ kind, namespace, name }: Omit<ObjectRef, 'group'>): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** A name without what may be a generator's hash suffix. */
export function withoutHash(ref: ObjectRef): ObjectRef {
  return { ...ref, name: ref.name.replace(/-[2456789bcdfghkmt]{10}$/, '') };
}
