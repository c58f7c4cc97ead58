/** A JSON leaf. An integer beyond 2^53 is a `bigint`, and only such an integer is. */
export type JsonScalar = null | boolean | number | bigint | string;

/** JSON data. */
export type Json = JsonScalar | Json[] | JsonObject;

/** A JSON map. `__proto__` and `constructor` are keys like any other: see {@link getOwn} and {@link setOwn}. */
export type JsonObject = { [key: string]: Json };

/** JSON's source text access, which TypeScript's libraries do not describe. */
const exactJson = JSON as unknown as {
  rawJSON(text: string): unknown;
  parse(
    text: string,
    reviver: (key: string, value: unknown, context?: { source?: string }) => unknown,
  ): unknown;
};

/** `JSON.stringify` that writes a `bigint` as the integer it is. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    // A replacer makes this several times slower, and hardly any document needs one.
    return JSON.stringify(value, undefined, indent);
  } catch {
    return JSON.stringify(
      value,
      (_, item) => (typeof item === 'bigint' ? exactJson.rawJSON(String(item)) : item),
      indent,
    );
  }
}

/** `JSON.parse` that reads an integer beyond 2^53 as a `bigint`. */
export function parseJson<T = Json>(text: string): T {
  if (!/[:,[]\s*-?\d{16}|^\s*-?\d{16}/.test(text)) {
    return JSON.parse(text);
  }
  return exactJson.parse(text, (_, value, { source = '' } = {}) =>
    /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? BigInt(source) : value,
  ) as T;
}

/** Whether a value is a JSON map, and not a list, a leaf or an instance of some class. */
export function isJsonObject(value: unknown): value is JsonObject {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    return false;
  }
  // Object.prototype differs between realms.
  const prototype = Object.getPrototypeOf(value);
  return (
    prototype === Object.prototype ||
    prototype === null ||
    Object.getPrototypeOf(prototype) === null
  );
}

/** Reads a key that came from outside, without finding what every object inherits. */
export function getOwn<T>(map: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

/** Writes a key that came from outside, `__proto__` included. */
export function setOwn<T>(map: Record<string, T>, key: string, value: T): void {
  if (key === '__proto__') {
    Object.defineProperty(map, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  } else {
    map[key] = value;
  }
}
