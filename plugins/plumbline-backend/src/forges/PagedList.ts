import { isDeepStrictEqual } from 'node:util';
import { Call, ForgeApi } from './ForgeApi';

const ATTEMPTS = 3;

type Page<Item> = {
  items: Item[];
  hasNext: boolean;
  etag?: string;
  /** How long the whole list was then. Gitea says so, and has no ETags to make a second read cheap. */
  total?: number;
};

/** A list that a forge serves in numbered pages. Keep it: a page that has not changed is not sent again. */
export class PagedList<Item> {
  readonly #api;
  readonly #call;
  readonly #size;
  readonly #idOf;
  readonly #known = new Map<number, Page<Item>>();
  /** The ids of the last whole list. */
  #last: number[] = [];

  /** The path of `call` has a query, which asks for pages of `size`, the oldest item first. */
  constructor(
    api: ForgeApi,
    call: Call<Item[]>,
    { size, idOf }: { size: number; idOf: (item: Item) => number },
  ) {
    this.#api = api;
    this.#call = call;
    this.#size = size;
    this.#idOf = idOf;
  }

  /** Every item. */
  async readAll(signal: AbortSignal): Promise<Item[]> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const pages = [await this.#readPage(1, signal)];
      while (pages[pages.length - 1].hasNext) {
        pages.push(await this.#readPage(pages.length + 1, signal));
      }
      if (this.#isAsBefore(pages) || (await this.#stillHold(pages.slice(0, -1), signal))) {
        const items = new Map(pages.flatMap(it => it.items).map(it => [this.#idOf(it), it]));
        this.#last = [...items.keys()];
        return [...items.values()];
      }
    }
    throw new Error(`The list of ${this.#call.subject} kept changing while it was read.`);
  }

  /** A skipped item would be missing from the last list's, or be counted beside them. */
  #isAsBefore(pages: Page<Item>[]): boolean {
    const ids = pages.flatMap(({ items }) => items.map(this.#idOf));
    return isDeepStrictEqual(ids, this.#last) && pages.every(({ total }) => total === ids.length);
  }

  /** An item that goes between two requests shifts the later pages, and another would be skipped. */
  async #stillHold(pages: Page<Item>[], signal: AbortSignal): Promise<boolean> {
    for (const [index, { items }] of pages.entries()) {
      const again = await this.#readPage(index + 1, signal);
      if (!isDeepStrictEqual(again.items.map(this.#idOf), items.map(this.#idOf))) {
        return false;
      }
    }
    return true;
  }

  /** The address in `Link` is not followed: behind a proxy it names another host, which must not get the token. */
  async #readPage(number: number, signal: AbortSignal): Promise<Page<Item>> {
    const call = { ...this.#call, path: `${this.#call.path}&page=${number}` };
    const known = this.#known.get(number);
    const answer = await this.#api.send(call, signal, known?.etag);
    if (known && answer.status === 304) {
      // An ETag covers the items alone, so a full page may have gained a next one, and the count may be another.
      return { ...known, hasNext: known.hasNext || known.items.length >= this.#size };
    }
    const items = this.#api.read(call, answer);
    const { link, etag } = answer.headers;
    const hasNext = items.length > 0 && String(link).includes('rel="next"');
    const page = { items, hasNext, etag: etag?.toString() };
    this.#known.set(number, page);
    return { ...page, total: Number(answer.headers['x-total-count']) };
  }
}
