interface Store<Value> {
  has(key: string): boolean;
  get(key: string): Value | undefined;
  set(key: string, value: Value): unknown;
}

/** The value of a key, which is made at the first call. */
export function remembered<Value>(map: Store<Value>, key: string, make: () => Value): Value {
  if (!map.has(key)) {
    map.set(key, make());
  }
  return map.get(key)!;
}
