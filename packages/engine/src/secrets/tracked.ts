import {
  getOwn,
  isJsonObject,
  Json,
  JsonObject,
  JsonScalar,
  setOwn,
  stringifyJson,
  Value,
  ValueObject,
} from '@plumbline/model';
import { OpaqueValue, Tracked, TrackedObject } from './OpaqueValue';

/** Whether a value is a map, and not opaque as a whole. */
export function isTrackedObject(value: Tracked | undefined): value is TrackedObject {
  return isJsonObject(value);
}

/** Replaces leaves. Whatever holds no replaced leaf is shared with `value`, not copied. */
export function mapLeaves(
  value: Tracked,
  replace: (leaf: JsonScalar | OpaqueValue) => Tracked,
): Tracked {
  if (typeof value !== 'object') {
    return replace(value);
  }
  if (Array.isArray(value)) {
    const items = value.map(item => mapLeaves(item, replace));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isTrackedObject(value)) {
    return replace(value);
  }
  let result = value;
  for (const key of Object.keys(value)) {
    const item = mapLeaves(value[key], replace);
    if (item !== value[key]) {
      result = result === value ? { ...value } : result;
      setOwn(result, key, item);
    }
  }
  return result;
}

/** The form in which a value may leave the engine. */
export function conceal(value: TrackedObject): ValueObject;
export function conceal(value: Tracked): Value;
export function conceal(value: Tracked): Value {
  return mapOpaque(value, part => part.toJSON()) as Value;
}

/** The value with its secrets in clear. It must not leave the engine. */
export function reveal(value: TrackedObject): JsonObject;
export function reveal(value: Tracked): Json;
export function reveal(value: Tracked): Json {
  return mapOpaque(value, part => part.reveal()) as Json;
}

/** Most values have no opaque part, which is quicker to see than to map them. */
function mapOpaque(value: Tracked, replace: (part: OpaqueValue) => Tracked): Tracked {
  return opaqueParts(value).length === 0
    ? value
    : mapLeaves(value, leaf => (leaf instanceof OpaqueValue ? replace(leaf) : leaf));
}

/** Every opaque part of a value. */
export function opaqueParts(value: Tracked): OpaqueValue[] {
  return gatherOpaque(value, []);
}

function gatherOpaque(value: Tracked, parts: OpaqueValue[]): OpaqueValue[] {
  if (value instanceof OpaqueValue) {
    parts.push(value);
  } else if (typeof value === 'object' && value !== null) {
    if (Array.isArray(value)) {
      for (const item of value) {
        gatherOpaque(item, parts);
      }
    } else {
      // eslint-disable-next-line guard-for-in -- A map inherits nothing, and this makes no list of its keys.
      for (const key in value) {
        gatherOpaque(value[key], parts);
      }
    }
  }
  return parts;
}

/** Deep equality by content, whatever the order of keys. */
export function isSame(left: Tracked | undefined, right: Tracked | undefined): boolean {
  if (
    left instanceof OpaqueValue &&
    right instanceof OpaqueValue &&
    left.version !== right.version
  ) {
    return false;
  }
  const a = left instanceof OpaqueValue ? left.reveal() : left;
  const b = right instanceof OpaqueValue ? right.reveal() : right;
  if (a === b) {
    return true;
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  }
  if (isTrackedObject(a) && isTrackedObject(b)) {
    const keys = Object.keys(a);
    return (
      keys.length === Object.keys(b).length &&
      keys.every(key => isSame(a[key], getOwn<Tracked>(b, key)))
    );
  }
  return false;
}

/** The value at a way of map keys and list positions, if there is one. */
export function valueAt(
  root: Tracked | undefined,
  ...way: readonly (string | number)[]
): Tracked | undefined {
  let here = root;
  for (let at = 0; at < way.length && here !== undefined; at++) {
    const step = way[at];
    if (typeof step === 'number') {
      here = Array.isArray(here) ? here[step] : undefined;
    } else {
      here = isTrackedObject(here) ? getOwn(here, step) : undefined;
    }
  }
  return here;
}

/** The items of the list at a way of map keys and list positions; none when something else is there. */
export function listAt(root: Tracked | undefined, ...way: readonly (string | number)[]): Tracked[] {
  const value = valueAt(root, ...way);
  return Array.isArray(value) ? value : [];
}

/** The text at a way of map keys, secret or not; `undefined` when something else is there. */
export function textAt(root: Tracked | undefined, ...way: readonly string[]): string | undefined {
  const value = valueAt(root, ...way);
  const content = value instanceof OpaqueValue ? value.reveal() : value;
  return typeof content === 'string' ? content : undefined;
}

/** Text that is equal only for values of equal content and opacity. It holds secrets, so it must stay in memory. */
export function fingerprint(value: Tracked): string {
  return stringifyJson(
    mapLeaves(value, leaf =>
      leaf instanceof OpaqueValue
        ? [
            '\0',
            leaf.reveal(),
            leaf.secret,
            leaf.unknown ?? null,
            leaf.template ?? null,
            leaf.version ?? null,
          ]
        : leaf,
    ),
  );
}
