import { ApiServer } from './ApiServer';
import { asFailure, ReadFailure } from './ReadFailure';
import { LiveObject } from './types';

const PAGE_SIZE = 500;
const EXPIRIES = 3;

type Page = { items?: LiveObject[] | null; metadata?: { continue?: string } };

/** Narrows a list: `labelSelector` on the server, and `keep` page by page, so that the rest is never held. */
export type ListFilter = { labelSelector?: string; keep?(object: LiveObject): boolean };

/** Every item of a collection, or a failure: never a part of it. */
export async function listPages(
  server: ApiServer,
  path: string,
  { labelSelector, keep = () => true }: ListFilter,
): Promise<LiveObject[]> {
  let items: LiveObject[] = [];
  let token: string | undefined;
  let expiries = 0;
  for (;;) {
    const page = await server
      .get<Page>(path, { limit: String(PAGE_SIZE), labelSelector, continue: token })
      .catch(asFailure);
    if (page instanceof ReadFailure) {
      if (page.answer.status !== 410 || ++expiries > EXPIRIES) {
        throw page;
      }
      // The offered token goes on from the same key in a newer snapshot, which serves: objects are compared singly.
      token = page.answer.continueToken;
      items = token ? items : [];
      continue;
    }
    if (page.items === undefined) {
      throw new ReadFailure('server-error', `The answer for ${path} is not a list.`);
    }
    // An aggregated API may ignore the limit, so a page can be too long to spread.
    items = items.concat((page.items ?? []).filter(keep));
    token = page.metadata?.continue;
    if (!token) {
      return items;
    }
  }
}
