import { readFile } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { Download } from '../../fetch/Fetcher';
import { remembered } from '../../remembered';
import { Chart, chartOf } from './Chart';
import { ChartIndex, readIndex } from './readIndex';
import { unpackChart } from './unpackChart';

const MAX_CHART_BYTES = 128 * 2 ** 20;
const MAX_INDEXED_VERSIONS = 300_000;

const sum = (numbers: number[]) => numbers.reduce((total, one) => total + one, 1);

/** What is slow to make, by a digest of what it is made from. Those who ask at once share the work. */
class Shelf<Value extends object> {
  readonly #making = new Map<string, Promise<Value>>();
  readonly #made;

  constructor(maxSize: number, sizeCalculation: (value: Value) => number) {
    this.#made = new LRUCache<string, Value>({ maxSize, sizeCalculation });
  }

  async get(key: string, make: () => Promise<Value>): Promise<Value> {
    try {
      const value = this.#made.get(key) ?? (await remembered(this.#making, key, make));
      this.#made.set(key, value);
      return value;
    } finally {
      this.#making.delete(key);
    }
  }
}

/** Charts and the indexes of their repositories, each read once for its digest. */
export class ChartStore {
  readonly #charts = new Shelf<Chart>(MAX_CHART_BYTES, ({ files }) =>
    sum([...files.values()].map(({ length }) => length)),
  );
  readonly #indexes = new Shelf<ChartIndex>(MAX_INDEXED_VERSIONS, index =>
    sum([...index.values()].map(({ length }) => length)),
  );

  /** The chart that `make` gives, or gave for this key. */
  chart(key: string, make: () => Promise<Chart>): Promise<Chart> {
    return this.#charts.get(key, make);
  }

  /** The chart in a downloaded archive. */
  downloaded({ file, digest }: Download): Promise<Chart> {
    return this.chart(digest, async () => chartOf(await unpackChart(await readFile(file)), digest));
  }

  /** A downloaded `index.yaml`. */
  index({ file, digest }: Download): Promise<ChartIndex> {
    return this.#indexes.get(digest, async () => readIndex(await readFile(file, 'utf8')));
  }
}
