import {
  describeRef,
  formatFieldPath,
  isSameObject,
  ObjectRef,
  OwnerRef,
  parseFieldPath,
} from '@plumbline/model';

const PATH_WIDTH = 48;

/** `shop/cart`, or `shop` for an object outside any namespace. */
export function qualifiedName({ namespace, name }: ObjectRef): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** `Deployment cart`: for a line with no room for the namespace. */
export function briefName({ kind, name }: ObjectRef): string {
  return `${kind} ${name}`;
}

/** Whether it is Flux's Kustomization. */
export function isKustomization({ group, kind }: ObjectRef): boolean {
  return kind === 'Kustomization' && group === 'kustomize.toolkit.fluxcd.io';
}

/** `shop/cart`, or `HelmRelease shop/cart`: a release is often called the same as its Kustomization. */
export function nameOwner(ref: ObjectRef): string {
  return isKustomization(ref) ? qualifiedName(ref) : describeRef(ref);
}

/** Whether two refs name one owner in one cluster. */
export function isSameOwner(a: OwnerRef, b: OwnerRef): boolean {
  return a.cluster === b.cluster && isSameObject(a, b);
}

/** Seven digits of a commit, or of a Flux revision such as `main@sha1:3f2a1c9…`. */
export function shortRevision(revision: string): string {
  return revision.match(/(?:^|[:/])([\da-f]{7})[\da-f]{33,}$/)?.[1] ?? revision;
}

/** None for what is no field path: an imported baseline may hold any text. */
function segmentsOf(path: string) {
  try {
    return parseFieldPath(path);
  } catch {
    return [];
  }
}

/** Drops whole segments from the left until a field path fits. The last two always stay. */
export function shortenPath(path: string, width = PATH_WIDTH): string {
  if (path.length <= width) {
    return path;
  }
  const segments = segmentsOf(path);
  let short = path;
  for (let start = 1; start < segments.length - 1 && short.length > width; start++) {
    // A selector or a position means nothing without the name of its list.
    if (typeof segments[start] === 'string') {
      short = `…${formatFieldPath(segments.slice(start))}`;
    }
  }
  return short;
}

/** An object as URLs, rules and annotations name it: `Deployment/shop/cart`. */
export function fullName({ kind, namespace, name }: ObjectRef): string {
  return `${kind}/${namespace}/${name}`;
}
