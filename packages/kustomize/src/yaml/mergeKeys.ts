/*
 * kustomize resolves `<<` when it reads a file, but only one level deep: a map that merges one which itself merges a third
 * is left with that one's `<<` key. Transformers and patches do not see the fields behind it, which appear on printing.
 */
import { BuildError } from '../BuildError';
import { Fields } from './Fields';
import { child } from './inspect';
import { Node, NodeList, NodeMap } from './nodes';

/** The key that brings in the fields of other maps. */
export const MERGE_KEY = '<<';

/** The maps that a `<<` key brings in, the strongest first. */
export function mergeSources(value: Node): NodeMap[] {
  const sources = value instanceof NodeList ? value.items : [value];
  if (!sources.every(source => source instanceof NodeMap)) {
    throw new BuildError('invalid-yaml', 'A << key needs a map or a list of maps.', value.line);
  }
  return sources as NodeMap[];
}

/** A map with the fields behind a `<<` key that it was left with. */
export function withMergedFields(map: NodeMap): NodeMap {
  const value = map.get(MERGE_KEY);
  if (!value || map.odd?.quoted?.has(MERGE_KEY)) {
    return map;
  }
  const weakestFirst = [
    map.with(MERGE_KEY, undefined),
    ...mergeSources(value).map(withMergedFields),
  ].reverse();
  const fields = Fields.of(weakestFirst.flatMap(one => [...one.fields]));
  const quoted = new Map(weakestFirst.flatMap(one => [...(one.odd?.quoted ?? [])]));
  return new NodeMap(fields, map.flow, map.lineage, { ...map.odd, quoted });
}

/** One field or item, as it will be printed. */
export function printedChild(node: Node | undefined, step: string | number): Node | undefined {
  return child(node instanceof NodeMap ? withMergedFields(node) : node, step);
}

/** Knows what each map of one document gives to those that merge it. */
export class Merges {
  /** Each map that has merged others, with its own fields and its `<<` key. */
  #written?: Map<NodeMap, NodeMap>;
  /** How often a node was the value of an alias, less how often it was merged. */
  #copies?: Map<Node, number>;

  noteMerged(map: NodeMap, written: NodeMap): void {
    (this.#written ??= new Map()).set(map, written);
  }

  /** Once an alias has copied a map, kustomize has resolved that map's `<<` for good. */
  noteCopy(node: Node, count = 1): void {
    if (node instanceof NodeMap && this.#written?.has(node)) {
      this.#copies ??= new Map();
      this.#copies.set(node, (this.#copies.get(node) ?? 0) + count);
    }
  }

  /** What merging `source` brings in. */
  take(source: NodeMap): NodeMap {
    this.noteCopy(source, -1);
    const written = this.#written?.get(source);
    return written && (this.#copies?.get(source) ?? 0) <= 0 ? written : source;
  }
}
