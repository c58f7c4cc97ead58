import { ListQuery, Page } from '@plumbline/backstage-plugin-common';

/** A whole list. When `complete` is false, an empty one does not mean "nothing". */
export type Listing<Item> = Pick<Page<Item>, 'items' | 'complete' | 'problems'> & {
  /** It changed while it was read, so any item may be missing, whatever `problems` say. */
  isTorn?: true;
};

/** Which page of a list to read. */
export type Paging = Pick<ListQuery, 'limit' | 'cursor'>;

const LARGEST_PAGE = 500;

/** Reads every page of a list. It is complete only if each page was, and no scan changed its length meanwhile. */
export async function listAll<Item>(
  list: (paging: Paging) => Promise<Page<Item>>,
): Promise<Listing<Item>> {
  const pages: Page<Item>[] = [];
  let cursor: string | undefined;
  do {
    const page = await list({ limit: LARGEST_PAGE, cursor });
    pages.push(page);
    cursor = page.pageInfo.nextCursor;
  } while (cursor);

  const problems = new Map(pages.flatMap(page => page.problems).map(p => [JSON.stringify(p), p]));
  const items = pages.flatMap(page => page.items);
  // A scan between two pages may have put items where the cursor had already been.
  const isTorn = pages.length > 1 && pages.some(page => page.totalItems !== items.length);
  return {
    items,
    complete: !isTorn && pages.every(page => page.complete),
    problems: [...problems.values()],
    ...(isTorn && { isTorn }),
  };
}
