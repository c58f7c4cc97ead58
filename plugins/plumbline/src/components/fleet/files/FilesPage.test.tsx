import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { fakeClient } from '../../../__testUtils__/fakeClient';
import { file, owner, ownerRef, problem } from '../../../__testUtils__/fixtures';
import { press, renderFleet } from '../__testUtils__/renderFleet';

const PATH = 'apps/base/cart/deployment.yaml';

describe('the files of the fleet page', () => {
  it('finds a file by a part of its path, and lists its readers in that repository', async () => {
    const files = [file(PATH, { repository: 'https://git.example.com/teams/pay' })];
    const owners = [owner(), owner({ ref: ownerRef('prod', 'pay'), files })];
    const client = renderFleet(fakeClient({ files: [file(PATH)], owners }), '/files');
    await userEvent.type(await screen.findByRole('searchbox'), 'cart/dep');
    await press(PATH);
    expect(await screen.findByText('shop/cart')).toBeVisible();
    expect(screen.queryByText('shop/pay')).toBeNull();
    expect(client.listOwners).toHaveBeenCalledWith(expect.objectContaining({ file: PATH }));
  });

  it('says how many more files fit than it shows', async () => {
    const files = ['a1', 'a2', 'a3'].map(path => file(path));
    renderFleet(fakeClient({ files }), '/files?search=a');
    expect(await screen.findByText(/^1 more fits/)).toBeVisible();
  });

  it.each([
    ['all has rendered', '', {}, 'No Kustomization reads a.yaml.'],
    ['a filter is on', '&cluster=prod', {}, 'No Kustomization in view reads a.yaml.'],
    [
      'a render failed',
      '',
      { owners: [problem('No such file')] },
      'No Kustomization is known to read a.yaml',
    ],
  ])('has its own words for a file without readers when %s', async (_, filter, gaps, words) => {
    renderFleet(fakeClient({ owners: [], gaps }), `/files?file=a.yaml${filter}`);
    expect((await screen.findByText('a.yaml')).closest('p')).toHaveTextContent(words);
  });

  it('lists the unread files, and warns against deleting them while a render fails', async () => {
    const files = [
      file(PATH),
      ...['a.yaml', 'b.yaml', 'c.yaml'].map(it => file(it, { readers: 0 })),
    ];
    renderFleet(fakeClient({ files, gaps: { files: [problem('No such file')] } }), '/files');
    expect(await screen.findByText('c.yaml')).toBeVisible();
    expect(screen.getByText(/Do not delete these yet/)).toBeVisible();
    expect(screen.queryByText(PATH)).toBeNull();
  });

  it('does not answer one search with the result of the last', async () => {
    const client = renderFleet(fakeClient({ files: [file('a1')] }), '/files?search=b');
    await screen.findByText(/^No file in view/);
    client.listFiles.mockReturnValue(new Promise(() => {}));
    await userEvent.type(screen.getByRole('searchbox'), '{Backspace}a');
    await screen.findByText('/gitops/files?search=a');
    expect(screen.queryByText(/^No file in view/)).toBeNull();
  });
});
