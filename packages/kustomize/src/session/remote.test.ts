import { parseRepositoryAddress } from './remote';

describe('the address of a remote base', () => {
  it.each([
    ['github.com/acme/lib/a/b?ref=v1', 'https://github.com/acme/lib', 'a/b', 'v1'],
    ['GitHub.com:acme/lib', 'https://github.com/acme/lib', '', undefined],
    ['ssh://git@github.com/acme/lib.git/a', 'git@github.com:acme/lib.git', 'a', undefined],
    ['git@host.example:acme/lib//a?ref=x%2Fy', 'git@host.example:acme/lib', 'a', 'x/y'],
    ['ssh://git@host.example:22/a/b/c//d', 'ssh://git@host.example:22/a/b/c', 'd', undefined],
    ['https://host.example/o/p/_git/lib/a', 'https://host.example/o/p/_git/lib', 'a', undefined],
    ['https://host.example/lib.git?version=1&ref=2', 'https://host.example/lib.git', '', '2'],
  ])('%s is the repository %s', (address, url, path, ref) => {
    expect(parseRepositoryAddress(address)).toMatchObject({ url, path, ref });
  });

  it.each([
    '../base',
    'host.example/acme/lib',
    'a@b',
    'https://host.example/lib',
    'github.com/acme/lib//../x',
  ])('is not %s', reference => expect(parseRepositoryAddress(reference)).toBeUndefined());
});
