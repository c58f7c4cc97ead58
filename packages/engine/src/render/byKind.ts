import { RenderedObject } from './types';

const grouped = new WeakMap<readonly RenderedObject[], Map<string, RenderedObject[]>>();

/** An owner's objects by their kind, in any group. One that a change leaves alone is not gone through again. */
export function byKind(
  objects: readonly RenderedObject[],
): ReadonlyMap<string, readonly RenderedObject[]> {
  let groups = grouped.get(objects);
  if (!groups) {
    groups = Map.groupBy(objects, ({ ref }) => ref.kind);
    grouped.set(objects, groups);
  }
  return groups;
}

/** Those of an owner's objects that are of a kind, in any group. */
export function ofKind(
  objects: readonly RenderedObject[],
  kind: string,
): readonly RenderedObject[] {
  return byKind(objects).get(kind) ?? [];
}
