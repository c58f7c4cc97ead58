import { problem } from '../__testUtils__/fixtures';
import { listAll } from './listAll';

describe('listAll', () => {
  it('joins the pages, tells a repeated problem once, and is incomplete if any page is', async () => {
    const problems = [problem('Broken')];
    const pages = {
      first: { items: [1], pageInfo: { nextCursor: 'second' }, complete: true, problems },
      second: { items: [], pageInfo: { nextCursor: 'third' }, complete: false, problems },
      third: { items: [2], pageInfo: {}, complete: true, problems: [] },
    };
    const list = async ({ cursor = 'first' }) => ({ ...pages[cursor], totalItems: 2 });
    await expect(listAll(list)).resolves.toEqual({
      items: [1, 2],
      complete: false,
      problems,
    });
  });

  it.each([
    [2, true],
    [3, false],
  ])(
    'of two items, when the last page counts %d, is complete: %s',
    async (totalItems, complete) => {
      const page = { items: [1], complete: true, problems: [] };
      const pages = {
        first: { ...page, totalItems: 2, pageInfo: { nextCursor: 'last' } },
        last: { ...page, totalItems, pageInfo: {} },
      };
      expect(await listAll(async ({ cursor = 'first' }) => pages[cursor])).toMatchObject({
        complete,
      });
    },
  );
});
