import { setImmediate } from 'node:timers/promises';

/** How long one request may keep all others waiting, in milliseconds. */
const TURN = 10;

/** `flatMap` for a list as long as the catalog. It lets the rest of the backend work in between. */
export async function inTurns<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Result | Result[],
): Promise<Result[]> {
  const results: (Result | Result[])[] = [];
  let since = performance.now();
  for (const item of items) {
    results.push(map(item));
    if (performance.now() - since > TURN) {
      await setImmediate();
      since = performance.now();
    }
  }
  return results.flat() as Result[];
}

/** `flatMap` for work that takes turns itself. Side by side, their turns would add up. */
export async function oneByOne<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Promise<readonly Result[]>,
): Promise<Result[]> {
  const results: (readonly Result[])[] = [];
  for (const item of items) {
    results.push(await map(item));
  }
  return results.flat();
}
