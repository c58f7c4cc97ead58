/** Items by their keys. Each answer keeps the order of the items, and costs nothing for those that it leaves out. */
export class KeyIndex<Item> {
  readonly #items;
  /** Most keys have one item, and a list for each would double the memory. */
  readonly #positions = new Map<string, number | number[]>();

  constructor(items: readonly Item[], keysOf: (item: Item) => readonly string[]) {
    this.#items = items;
    items.forEach((item, position) => {
      for (const key of keysOf(item)) {
        const positions = this.#positions.get(key);
        if (positions === undefined || positions === position) {
          this.#positions.set(key, position);
        } else if (typeof positions === 'number') {
          this.#positions.set(key, [positions, position]);
        } else if (positions.at(-1) !== position) {
          positions.push(position);
        }
      }
    });
    // A list that has grown has spare room, which for a short one is most of it.
    this.#positions.forEach((positions, key) => {
      if (Array.isArray(positions) && positions.length > 2) {
        this.#positions.set(key, positions.slice());
      }
    });
  }

  /** Those that have any of these keys. */
  withAny(keys: Iterable<string>): Item[] {
    const positions = new Set([...keys].flatMap(key => this.#of(key)));
    return this.#at([...positions].sort((a, b) => a - b));
  }

  /** Those that have the rarest of these keys, and so include all that have every one. */
  withRarest(keys: readonly string[]): Item[] {
    const lists = keys.map(key => this.#of(key));
    return this.#at(lists.reduce((a, b) => (b.length < a.length ? b : a)));
  }

  #of(key: string): number[] {
    const positions = this.#positions.get(key) ?? [];
    return typeof positions === 'number' ? [positions] : positions;
  }

  #at(positions: number[]): Item[] {
    return positions.map(position => this.#items[position]);
  }
}
