import { authorizationFor, findAllowed, notAllowed } from './AllowList';

const list = [
  { host: 'charts.example.com', paths: ['/acme/'] },
  { host: 'git.example.com', paths: ['/acme/app'] },
  { host: '*.cdn.example.com' },
];

describe('the allow-list', () => {
  it.each([
    ['https://charts.example.com/acme/index.yaml', true],
    ['https://CHARTS.example.com:443/acme/index.yaml', true],
    ['https://charts.example.com/acme-two/index.yaml', false],
    ['https://charts.example.com/acme/../other/index.yaml', false],
    ['https://charts.example.com/acme/%2e%2e/other/index.yaml', false],
    ['https://charts.example.com/acme/..%2fother/index.yaml', false],
    ['https://charts.example.com/acme/..;/other/index.yaml', false],
    ['https://charts.example.com:8443/acme/index.yaml', false],
    ['https://charts.example.com@other.example.com/acme/index.yaml', false],
    ['https://git.example.com/acme/app.git', true],
    ['ssh://git@git.example.com:2222/acme/app', true],
    ['git@git.example.com:acme/app.git', true],
    ['git@git.example.com:acme/apple.git', false],
    ['other.example.com:x@git.example.com:acme/app', false],
    ['ssh://other.example.com%2f@git.example.com/acme/app', false],
    ['ssh://[other.example.com]@git.example.com/acme/app', false],
    ['ssh://eu.cdn.example.com#@other.example.com/app', false],
    ['ssh://git@git.example.com/acme/app?/../../other', false],
    ['ext::x@git.example.com:acme/app', false],
    ['file://git.example.com/acme/app', false],
    ['ext::git.example.com/acme/app', false],
    ['https://eu.cdn.example.com/any', true],
    ['https://notcdn.example.com/any', false],
  ])('judges %s', (url, isAllowed) => {
    expect(Boolean(findAllowed(list, { url }))).toBe(isAllowed);
  });

  it("judges a registry's address without the prefix of its API", () => {
    const url = 'https://charts.example.com/v2/acme/cart/manifests/1.0.0';
    expect(findAllowed(list, { url, registry: true })).toBe(list[0]);
    expect(findAllowed(list, { url })).toBeUndefined();
  });

  it('takes the entry with the longest path', () => {
    const team = { host: 'charts.example.com', paths: ['/acme/team/'], password: 'p' };
    const url = 'https://charts.example.com/acme/team/index.yaml';
    expect(findAllowed([...list, team], { url })).toBe(team);
  });

  it.each([
    { url: 'https://charts.example.org/index.yaml' },
    { url: 'https://charts.example.org/stable/index.yaml' },
    { url: 'https://oci.example.org:5000/v2/cart/tags/list', registry: true },
    { url: 'git@git.example.org:team/app.git' },
  ])('offers an entry that allows $url', address => {
    expect(findAllowed([notAllowed(address).problem.allow], address)).toBeDefined();
  });

  it('sends a password without TLS only where the entry says so', () => {
    const source = { host: 'charts.example.com', username: 'u', password: 'p' };
    const header = (url, more = {}) => authorizationFor({ ...source, ...more }, new URL(url));
    expect(header('https://charts.example.com')).toBe('Basic dTpw');
    expect(header('http://charts.example.com')).toBeUndefined();
    expect(header('http://charts.example.com', { insecure: true })).toBe('Basic dTpw');
  });
});
