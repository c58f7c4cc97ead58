import { InputError } from '@backstage/errors';
import { ListProblem, Page } from '@plumbline/backstage-plugin-common';
import { resultOf } from '@plumbline/model';

/** Which page of a list is wanted. */
export type PageQuery = { limit: number; cursor?: string };

const CURSOR_PREFIX = 'after:';

function keyIn(cursor: string): string {
  const text = Buffer.from(cursor, 'base64url').toString();
  if (!text.startsWith(CURSOR_PREFIX)) {
    throw new InputError('cursor is invalid. Pass the nextCursor of the page before.');
  }
  return text.slice(CURSOR_PREFIX.length);
}

/** A part of a sort key that puts numbers in rising order. */
export const rising = (number: number) => String(number).padStart(16, '0');

/** A part of a sort key that puts numbers in falling order. */
export const falling = (number: number) => rising(Number.MAX_SAFE_INTEGER - number);

/**
 * One page of a list, in the order of its keys. The cursor holds the last key and not a position, so
 * a scan between two requests makes the reader skip nothing.
 */
export function pageOf<Item>(
  all: readonly Item[],
  keyOf: (item: Item) => string[],
  { limit, cursor }: PageQuery,
  problems: ListProblem[],
): Page<Item> {
  const after = cursor ? keyIn(cursor) : '';
  const rest = all
    .map(item => ({ item, key: keyOf(item).join(' ') }))
    .filter(({ key }) => key > after)
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  const distinct = [
    ...new Map(problems.map(problem => [JSON.stringify(problem), problem])).values(),
  ];
  return {
    items: rest.slice(0, limit).map(({ item }) => item),
    totalItems: all.length,
    pageInfo:
      rest.length > limit
        ? { nextCursor: Buffer.from(CURSOR_PREFIX + rest[limit - 1].key).toString('base64url') }
        : {},
    complete: resultOf(distinct).complete,
    problems: distinct,
  };
}
