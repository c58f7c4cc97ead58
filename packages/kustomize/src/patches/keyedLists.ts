/*
 * Lists that merge by key. The patch's items come first, then the target's others. The oddities here are kustomize's:
 * they show when items lack a key, or share one.
 */
import { BuildError } from '../BuildError';
import { child, isEmpty, isNull, spelling, textOf } from '../yaml/inspect';
import { Node, NodeList, NodeMap, Scalar } from '../yaml/nodes';
import { setField, untyped } from '../yaml/write';
import type { Merged } from './MergePatch';

/** Keys with their values. In a list of scalars, the one key is `''` and stands for the item itself. */
type Identity = readonly (readonly [key: string, value: string])[];

/** Merges two lists by `keys`, or as sets of scalars without any. `patch` may be `target` itself. */
export function mergeKeyedLists(
  target: NodeList,
  patch: NodeList | undefined,
  keys: readonly string[],
  merge: (item: Node | undefined, change: Node | undefined) => Merged,
): Node[] {
  if (!patch && areDistinct(target.items, keys)) {
    return target.items.map(item => merge(item, undefined).value!);
  }
  const identities = identify([...(patch?.items ?? []), ...target.items], keys);
  let rest = [...target.items];
  const written = [...(patch?.items ?? [])];
  let merged: Node[] = [];
  for (const identity of identities) {
    const index = find(rest, identity);
    const changes = patch === target ? rest : written;
    const changeIndex = find(changes, identity);
    const change = changes[changeIndex];
    const { value, inPlace } = merge(rest[index], change);
    const item = value && !isVoid(value) ? withIdentity(value, identity) : undefined;
    if (change instanceof NodeMap) {
      // A directive is taken out as it is read. So an item whose identity comes up again is then merged as any other.
      changes[changeIndex] = value && !inPlace ? (item ?? value) : change.with('$patch', undefined);
    }
    if (value && index >= 0 && (inPlace || patch === target || value === rest[index])) {
      rest[index] = item ?? value;
    }
    if (item) {
      merged = put(merged, identity, item);
    } else {
      rest = put(rest, identity, undefined);
    }
  }
  const usedKeys = identities[0]?.map(([key]) => key) ?? [];
  return rest.reduce((list, item) => putBack(list, item, usedKeys), merged);
}

/** Whether a merge left some, but not all, of several items that have the same keys. */
export function losesNamesakes(
  before: readonly Node[],
  after: readonly Node[],
  keys: readonly string[],
): boolean {
  if (before.length < 2) {
    return false;
  }
  const identityOf = (item: Node) => keys.map(key => textOf(child(item, key))).join('\0');
  const namesakes = Map.groupBy(keys.length > 0 ? before : [], identityOf);
  return (
    namesakes.size < before.length &&
    [...Map.groupBy(after, identityOf)].some(
      ([identity, left]) => left.length < (namesakes.get(identity)?.length ?? 0),
    )
  );
}

/** Whether each item is a map with an identity of its own, as in nearly every list. None of the oddities touch those. */
function areDistinct(items: readonly Node[], keys: readonly string[]): boolean {
  const names = items.map(item => textOf(child(item, keys[0] ?? '')));
  return (
    keys.length > 0 &&
    !names.includes('') &&
    (names.length === 1 || (keys.length === 1 && new Set(names).size === names.length))
  );
}

function isVoid(item: Node): boolean {
  return isEmpty(item) && !(item instanceof NodeList);
}

/** The identities in a list, without the keys that no item has. */
function identify(items: Node[], keys: readonly string[]): Identity[] {
  if (keys.length === 0) {
    return [...new Set(items.map(spelling))].map(value => [['', value]]);
  }
  const all = items.map(item => keys.map(key => textOf(child(item, key))));
  const rows =
    all.length > 1 ? [...new Map(all.map(row => [JSON.stringify(row), row])).values()] : all;
  if (keys.length > 1) {
    completeRows(rows);
  }
  const isUsed = keys.map((_, column) => rows.some(row => row[column] !== ''));
  return rows.map(row =>
    keys
      .map((key, column) => [key, row[column]] as const)
      .filter((_, column) => isUsed[column] || !isUsed.includes(true)),
  );
}

/** A port without a protocol is taken for the same port with one. */
function completeRows(rows: string[][]): void {
  rows.forEach((row, i) =>
    rows.forEach((other, j) => {
      const agree = row.every((value, k) => value === other[k] || value === '' || other[k] === '');
      if (agree && row.some((value, k) => value === other[k])) {
        rows[i] = row.map((value, k) => value || other[k]);
        rows[j] = rows[i];
      }
    }),
  );
}

function find(items: readonly Node[], identity: Identity): number {
  const filled = identity.filter(([, value]) => value !== '');
  const wanted = filled.length > 0 ? filled : identity;
  return items.findIndex(item =>
    wanted.every(([key, value]) => {
      const field = key === '' ? item : child(item, key);
      return field !== undefined && spelling(field) === value;
    }),
  );
}

function withIdentity(item: Node, identity: Identity): Node {
  if (item instanceof Scalar) {
    return item.text === '' ? item : item.respelled(item.text, 'none', item.style);
  }
  return identity.reduce(
    (result: Node, [key, value]) =>
      result instanceof NodeMap && value !== '' && !result.get(key)
        ? setField(result, key, untyped(value))
        : result,
    item,
  );
}

/** Puts `item` in the place of all that have its identity, or else at the end. Here an empty value matches any. */
function put(items: Node[], identity: Identity, item: Node | undefined): Node[] {
  const result: Node[] = [];
  let isFound = false;
  for (const other of identity.length > 0 ? items : []) {
    if (isVoid(other)) {
      continue;
    }
    const isSame = hasIdentity(other, identity);
    isFound ||= isSame;
    if (!isSame || item) {
      result.push(isSame && item ? item : other);
    }
  }
  return item && !isFound && !isNull(item) ? [...result, item] : result;
}

function hasIdentity(item: Node, identity: Identity): boolean {
  const [firstKey, firstValue] = identity[0];
  if (firstKey === '') {
    return item instanceof Scalar ? item.text === firstValue : refuseItem('single values');
  }
  if (!(item instanceof NodeMap)) {
    return firstValue === '' && refuseItem('maps');
  }
  return identity.every(
    ([key, value]) => item.get(key) && (value === '' || spelling(item.get(key)) === value),
  );
}

/** Adds one of the target's own items to the merged list. It wins over what the patch made of its identity. */
function putBack(items: Node[], item: Node, keys: string[]): Node[] {
  if (keys[0] === '') {
    return put(items, [['', spelling(item)]], item);
  }
  if (!(item instanceof NodeMap) && !isNull(item)) {
    refuseItem('maps');
  }
  const present = keys.filter(key => child(item, key));
  const identity = present.map((key, i) => [keys[i], spelling(child(item, key))] as const);
  const extended = present.length < keys.length ? [...items, item] : items;
  return put(keys.length > 1 ? put(extended, identity, undefined) : extended, identity, item);
}

function refuseItem(kind: string): never {
  throw new BuildError('patch-failed', `A list that patches merge into must hold only ${kind}.`);
}
