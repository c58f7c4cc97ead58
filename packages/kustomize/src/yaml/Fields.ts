import type { Node } from './nodes';

/** Past this many, a lookup goes through an index. */
const FEW = 16;

/** The entries of a map, to be read only. */
export type ReadonlyFields = Omit<Fields, 'set'>;

/**
 * The entries of a map, in their order. Most maps have a few, and each edit copies those on its way. One flat list is
 * several times quicker to make and to copy than a `Map`.
 */
export class Fields {
  readonly #slots: (string | Node)[];
  #index?: Map<string, number>;

  /** `slots` has each key, and then its value. */
  constructor(slots: (string | Node)[] = []) {
    this.#slots = slots;
  }

  /** Of a repeated key, the first place and the last value count. */
  static of(entries: Iterable<readonly [string, Node]>): Fields {
    const fields = new Fields();
    for (const [key, value] of entries) {
      fields.set(key, value);
    }
    return fields;
  }

  get size(): number {
    return this.#slots.length >> 1;
  }

  keyAt(position: number): string {
    return this.#slots[2 * position] as string;
  }

  valueAt(position: number): Node {
    return this.#slots[2 * position + 1] as Node;
  }

  has(key: string): boolean {
    return this.#slotOf(key) >= 0;
  }

  get(key: string): Node | undefined {
    const slot = this.#slotOf(key);
    return slot < 0 ? undefined : (this.#slots[slot + 1] as Node);
  }

  set(key: string, value: Node): this {
    const slot = this.#slotOf(key);
    if (slot < 0) {
      this.#index?.set(key, this.#slots.length);
      this.#slots.push(key, value);
    } else {
      this.#slots[slot + 1] = value;
    }
    return this;
  }

  copy(): Fields {
    return new Fields(this.#slots.slice());
  }

  without(key: string): Fields {
    return this.filter((_, other) => other !== key);
  }

  filter(isKept: (value: Node, key: string) => boolean): Fields {
    const kept = new Fields();
    this.forEach((value, key) => isKept(value, key) && kept.#slots.push(key, value));
    return kept;
  }

  forEach(visit: (value: Node, key: string) => void): void {
    for (let position = 0; position < this.size; position++) {
      visit(this.valueAt(position), this.keyAt(position));
    }
  }

  keys(): string[] {
    return this.#slots.filter(slot => typeof slot === 'string');
  }

  values(): Node[] {
    return this.#slots.filter(slot => typeof slot !== 'string');
  }

  [Symbol.iterator](): Iterator<[string, Node]> {
    return this.keys()
      .map((key, position): [string, Node] => [key, this.valueAt(position)])
      .values();
  }

  #slotOf(key: string): number {
    const slots = this.#slots;
    if (slots.length > 2 * FEW) {
      this.#index ??= new Map(this.keys().map((one, position) => [one, 2 * position]));
      return this.#index.get(key) ?? -1;
    }
    for (let slot = 0; slot < slots.length; slot += 2) {
      if (slots[slot] === key) {
        return slot;
      }
    }
    return -1;
  }
}
