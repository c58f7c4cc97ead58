/** In the unit of the `values` limit: about 80 MB of memory. */
const CAPACITY = 400_000;

/** Shares parsed files between builds, by the id of their entry. It forgets what was used longest ago. */
export class BuildCache {
  readonly #entries = new Map<string, { size: number }>();
  #size = 0;

  /** It uses what `below` has, and adds nothing to that. */
  constructor(private readonly below?: BuildCache) {}

  /**
   * What `parse` gave for this key, now or earlier.
   *
   * @internal
   */
  remember<T extends { size: number }>(key: string, parse: () => T): T {
    const shared = this.below && (this.below.#entries.get(key) as T | undefined);
    if (shared) {
      return shared;
    }
    const known = this.#entries.get(key) as T | undefined;
    const parsed = known ?? parse();
    if (known) {
      this.#entries.delete(key);
    } else if (parsed.size < CAPACITY) {
      this.#makeRoom(parsed.size + 1);
    } else {
      return parsed;
    }
    this.#entries.set(key, parsed);
    return parsed;
  }

  #makeRoom(size: number): void {
    this.#size += size;
    if (this.#size <= CAPACITY) {
      return;
    }
    for (const [key, oldest] of this.#entries) {
      this.#entries.delete(key);
      this.#size -= oldest.size + 1;
      if (this.#size <= CAPACITY * 0.9) {
        return;
      }
    }
  }
}
