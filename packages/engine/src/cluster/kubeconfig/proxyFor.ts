import { BlockList, isIP } from 'node:net';

const LOOPBACK = ['127.0.0.0/8', '::1/128'];

/** The proxy that Go programs, kubectl among them, take from the environment. Node's own rules know no CIDR ranges. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv): string | undefined {
  const variable = (name: string) => env[name.toUpperCase()] || env[name] || '';
  const proxy = variable(url.protocol === 'https:' ? 'https_proxy' : 'http_proxy');
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = url.port || (url.protocol === 'https:' ? '443' : '80');
  const exceptions = [...LOOPBACK, ...variable('no_proxy').toLowerCase().split(',')]
    .map(it => it.trim())
    .filter(Boolean);
  if (!proxy || host === 'localhost' || exceptions.some(it => covers(it, host, port))) {
    return undefined;
  }
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

function covers(exception: string, host: string, port: string): boolean {
  const withPort = /^(?:\[(.+)\]|([^:]+)):(\d+)$/.exec(exception);
  if (withPort) {
    return withPort[3] === port && covers(withPort[1] ?? withPort[2], host, port);
  }
  if (exception === '*') {
    return true;
  }
  if (isIP(host)) {
    return isInRange(host, exception);
  }
  const domain = exception.replace(/^\*\./, '.');
  return domain.startsWith('.') ? host.endsWith(domain) : `.${host}`.endsWith(`.${domain}`);
}

function isInRange(address: string, range: string): boolean {
  const [family, width] = isIP(address) === 6 ? (['ipv6', 128] as const) : (['ipv4', 32] as const);
  const [, start = '', bits = width] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  if (isIP(start) !== isIP(address) || Number(bits) > width) {
    return false;
  }
  const list = new BlockList();
  list.addSubnet(start, Number(bits), family);
  return list.check(address, family);
}
