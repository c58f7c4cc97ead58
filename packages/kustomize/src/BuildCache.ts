/** In the unit of the `values` limit: about 80 MB of memory. */
const CAPACITY = 400_000;
/** A file of this size is worth keeping on the chance that it is wanted again. */
const LARGE = 2000;

type Parsed = { size: number };

/** Stands for a small file that was parsed once. Most are never wanted again, and cost less to drop than to keep. */
const SEEN: Parsed = { size: 0 };

/** Shares parsed files between builds, by the id of their entry. It forgets what was used longest ago. */
export class BuildCache {
  readonly #entries = new Map<string, Parsed>();
  #size = 0;

  /** It uses what `below` has, and adds nothing to that. */
  constructor(private readonly below?: BuildCache) {}

  /**
   * What `parse` gave for this key, now or earlier. A small file is kept from its second use on.
   *
   * @internal
   */
  remember<T extends Parsed>(key: string, parse: () => T): T {
    const shared = this.below && this.below.#entries.get(key);
    if (shared && shared !== SEEN) {
      return shared as T;
    }
    const known = this.#entries.get(key);
    const parsed = known && known !== SEEN ? (known as T) : parse();
    if (known) {
      this.#forget(key, known);
    }
    if (parsed.size < CAPACITY) {
      this.#keep(key, known || parsed.size >= LARGE ? parsed : SEEN);
    }
    return parsed;
  }

  #keep(key: string, parsed: Parsed): void {
    this.#size += parsed.size + 1;
    if (this.#size > CAPACITY) {
      for (const [oldKey, oldest] of this.#entries) {
        this.#forget(oldKey, oldest);
        if (this.#size <= CAPACITY * 0.9) {
          break;
        }
      }
    }
    this.#entries.set(key, parsed);
  }

  #forget(key: string, { size }: Parsed): void {
    this.#entries.delete(key);
    this.#size -= size + 1;
  }
}
