import { PagedList } from './PagedList';

const SIZE = 2;

/** A list that is served as Gitea does: with its length, and without ETags. `before` runs ahead of each request. */
function serve(ids) {
  const server = { ids, pages: [], before: () => {} };
  const api = {
    async send({ path }) {
      const page = Number(path.split('page=')[1]);
      server.before(page);
      server.pages.push(page);
      const link = page * SIZE < server.ids.length ? 'rel="next"' : undefined;
      const body = server.ids.slice((page - 1) * SIZE, page * SIZE);
      return { status: 200, headers: { link, 'x-total-count': String(server.ids.length) }, body };
    },
    read: (_call, { body }) => body,
  };
  const list = new PagedList(api, { path: '/pulls?' }, { size: SIZE, idOf: id => id });
  return { server, readAll: () => list.readAll() };
}

it('reads each page once while the list is as it was', async () => {
  const { server, readAll } = serve([1, 2, 3, 4, 5]);
  await readAll();
  expect(server.pages.splice(0)).toEqual([1, 2, 3, 1, 2]);

  expect(await readAll()).toEqual([1, 2, 3, 4, 5]);
  expect(server.pages).toEqual([1, 2, 3]);
});

it.each([
  ['a known one', [1, 2, 4, 5], [2, 4, 5]],
  ['a known one, while a new one keeps the count', [1, 2, 4, 5], [2, 4, 5, 6]],
  ['a reopened one, which leaves the pages as they were', [1, 2, 3, 4, 5], [2, 3, 4, 5]],
])('does not let an item that goes between two pages hide %s', async (_, first, then) => {
  const { server, readAll } = serve([1, 2, 4, 5]);
  await readAll();
  server.ids = first;
  server.before = page => (server.ids = page === 2 ? then : server.ids);

  expect(await readAll()).toEqual(then);
});
