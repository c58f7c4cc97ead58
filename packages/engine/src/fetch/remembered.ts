/** The value of a key, which is made at the first call. */
export function remembered<Value>(map: Map<string, Value>, key: string, make: () => Value): Value {
  if (!map.has(key)) {
    map.set(key, make());
  }
  return map.get(key)!;
}
