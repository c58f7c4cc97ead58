/** Items by their keys. Each answer keeps the order of the items, and costs nothing for those that it leaves out. */
export class KeyIndex<Item> {
  readonly #items;
  readonly #positions = new Map<string, number[]>();

  constructor(items: readonly Item[], keysOf: (item: Item) => readonly string[]) {
    this.#items = items;
    items.forEach((item, position) => {
      for (const key of keysOf(item)) {
        const positions = this.#positions.get(key);
        if (!positions) {
          this.#positions.set(key, [position]);
        } else if (positions.at(-1) !== position) {
          positions.push(position);
        }
      }
    });
  }

  /** Those that have any of these keys. */
  withAny(keys: Iterable<string>): Item[] {
    const positions = new Set([...keys].flatMap(key => this.#positions.get(key) ?? []));
    return this.#at([...positions].sort((a, b) => a - b));
  }

  /** Those that have the rarest of these keys, and so include all that have every one. */
  withRarest(keys: readonly string[]): Item[] {
    const lists = keys.map(key => this.#positions.get(key) ?? []);
    return this.#at(lists.reduce((a, b) => (b.length < a.length ? b : a)));
  }

  #at(positions: number[]): Item[] {
    return positions.map(position => this.#items[position]);
  }
}
