/** Keeps one value for each key, until another version of it is asked for. */
export class VersionedCache<Value> {
  readonly #entries = new Map<string, { version: string; value: Promise<Value> }>();

  constructor(private readonly onLookup?: (isHit: boolean) => void) {}

  /** What has no version does not exist. `load` gets the value that it replaces, and requests that come meanwhile wait for it. */
  async get(
    key: string,
    version: string | undefined,
    load: (former?: Value) => Promise<Value>,
  ): Promise<Value | undefined> {
    if (version === undefined) {
      return undefined;
    }
    const entry = this.#entries.get(key);
    this.onLookup?.(entry?.version === version);
    if (entry?.version === version) {
      return entry.value;
    }
    const former = entry?.value.catch(() => undefined);
    const value = Promise.resolve(former).then(load);
    this.#entries.set(key, { version, value });
    value.catch(() => this.#entries.get(key)?.value === value && this.#entries.delete(key));
    return value;
  }

  /** Forgets the values of all other keys. */
  keepOnly(keys: { has(key: string): boolean }): void {
    for (const key of this.#entries.keys()) {
      if (!keys.has(key)) {
        this.#entries.delete(key);
      }
    }
  }
}
