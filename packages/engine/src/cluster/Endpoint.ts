import { Agent as PlainAgent } from 'node:http';
import { Agent, RequestOptions } from 'node:https';
import { checkServerIdentity } from 'node:tls';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';
import { Credentials, impersonation } from './kubeconfig/Credentials';
import { proxyFor } from './kubeconfig/proxyFor';
import { readKubeconfig } from './kubeconfig/readKubeconfig';
import { ReadFailure } from './ReadFailure';
import { ClusterConnection } from './types';

/** The timeout is how long a connection waits for another request. */
const POOL = { keepAlive: true, timeout: 5000 };

/** Where an API server's requests go. */
export interface Endpoint {
  url: URL;
  /** The agent and the credentials for one request. Throws a {@link ReadFailure}. */
  options(signal: AbortSignal): Promise<RequestOptions>;
}

/** Throws a {@link ReadFailure} for a kubeconfig that cannot be used. */
export function endpointOf(connection: ClusterConnection): Endpoint {
  if ('proxy' in connection) {
    const { url, headers } = connection.proxy;
    return { url: new URL(url), options: async () => ({ headers }) };
  }
  const config = readKubeconfig(connection.kubeconfig, connection.context);
  const url = new URL(config.cluster.server);
  const proxy = config.cluster['proxy-url'] || proxyFor(url, process.env);
  const agent = agentFor(url, proxy);
  const name = config.cluster['tls-server-name'] || url.hostname.replace(/^\[|\]$/g, '');
  // In a tunnel to an IP address, Node would hold the certificate to the name of the proxy.
  const tunnel: RequestOptions = proxy
    ? { checkServerIdentity: (_, certificate) => checkServerIdentity(name, certificate) }
    : {};
  let credentials: Credentials | undefined;
  return {
    url,
    options: async signal => {
      // As kubectl does, it sends no credentials in clear.
      if (url.protocol === 'http:') {
        return { agent, headers: impersonation(config.user) };
      }
      try {
        credentials ??= new Credentials(config);
        return { ...(await credentials.current(signal)), ...tunnel, agent };
      } catch (error) {
        const message = `The kubeconfig gives no credentials: ${(error as Error).message}`;
        throw new ReadFailure('bad-kubeconfig', message);
      }
    },
  };
}

function agentFor(server: URL, proxy: string | undefined): PlainAgent {
  if (!proxy) {
    return server.protocol === 'http:' ? new PlainAgent(POOL) : new Agent(POOL);
  }
  const url = URL.parse(proxy);
  switch (url?.protocol) {
    case 'http:':
    case 'https:':
      return new HttpsProxyAgent(url, { keepAlive: true });
    case 'socks5:':
    case 'socks5h:':
      // Go leaves the name of the server for the proxy to look up, whichever is written.
      url.protocol = 'socks5h:';
      return new SocksProxyAgent(url, { keepAlive: true });
    default:
      // The address may hold a password.
      throw new ReadFailure(
        'bad-kubeconfig',
        `The proxy for ${server.origin}, from proxy-url or the environment, needs an http://, https:// or socks5:// address.`,
      );
  }
}
