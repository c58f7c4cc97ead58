/** What one of the `values` of a parsed file takes in memory. */
const BYTES_A_VALUE = 200;
/** A file of this size is worth keeping on the chance that it is wanted again. */
const LARGE = 2000;

type Parsed = { size: number };

/** Stands for a small file that was parsed once. Most are never wanted again, and cost less to drop than to keep. */
const SEEN: Parsed = { size: 0 };

/** Shares parsed files between builds, by the id of their entry. It forgets what was used longest ago. */
export class BuildCache {
  readonly #entries = new Map<string, Parsed>();
  readonly #capacity: number;
  readonly #below?: BuildCache;
  #size = 0;

  /** It takes about `bytes` at most. It uses what `below` has, and adds nothing to that. */
  constructor({ bytes = 80_000_000, below }: { bytes?: number; below?: BuildCache } = {}) {
    this.#capacity = bytes / BYTES_A_VALUE;
    this.#below = below;
  }

  /**
   * What `parse` gave for this key, now or earlier. A small file is kept from its second use on.
   *
   * @internal
   */
  remember<T extends Parsed>(key: string, parse: () => T): T {
    const shared = this.#below && this.#below.#entries.get(key);
    if (shared && shared !== SEEN) {
      return shared as T;
    }
    const known = this.#entries.get(key);
    const parsed = known && known !== SEEN ? (known as T) : parse();
    if (known) {
      this.#forget(key, known);
    }
    if (parsed.size < this.#capacity) {
      this.#keep(key, known || parsed.size >= LARGE ? parsed : SEEN);
    }
    return parsed;
  }

  #keep(key: string, parsed: Parsed): void {
    this.#size += parsed.size + 1;
    if (this.#size > this.#capacity) {
      for (const [oldKey, oldest] of this.#entries) {
        this.#forget(oldKey, oldest);
        if (this.#size <= this.#capacity * 0.9) {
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
