import { proxyFor } from './proxyFor';

const PROXY = 'http://proxy.invalid:3128';

describe('proxyFor', () => {
  it.each([
    ['https://api.acme.invalid', '', true],
    ['https://api.acme.invalid.', '', true],
    ['https://api.acme.invalid', '*', false],
    ['https://api.acme.invalid', 'other.invalid, ACME.invalid', false],
    ['https://api.acme.invalid', 'me.invalid', true],
    ['https://api.acme.invalid', '*.acme.invalid', false],
    ['https://acme.invalid', '.acme.invalid', true],
    ['https://acme.invalid', 'acme.invalid:443', false],
    ['https://acme.invalid:6443', 'acme.invalid:443', true],
    ['https://192.0.2.1', '192.0.2.0/24', false],
    ['https://192.0.2.1', '192.0.2.1', false],
    ['https://192.0.2.1', '198.51.100.0/24,2.1,192.0.2.0/99', true],
    ['https://[2001:db8::1]:6443', '[2001:db8::1]:6443', false],
    ['https://[2001:db8::1]', '2001:db8::/32', false],
    ['https://127.0.0.2:6443', '', false],
    ['https://[::1]', '', false],
    ['https://localhost', '', false],
    ['http://acme.invalid', '', false],
  ])('for %s with NO_PROXY=%s gives the HTTPS proxy: %s', (url, exceptions, isUsed) => {
    const env = { HTTPS_PROXY: PROXY, NO_PROXY: exceptions };
    expect(proxyFor(new URL(url), env)).toBe(isUsed ? PROXY : undefined);
  });

  it('reads a name in lower case, and an address without a scheme', () => {
    const env = { https_proxy: 'proxy.invalid:3128' };
    expect(proxyFor(new URL('https://acme.invalid'), env)).toBe(PROXY);
  });
});
