import { Agent, RequestOptions } from 'node:https';
import { dirname } from 'node:path';
import { CredentialHelper } from './CredentialHelper';
import { loadKubeconfig } from './loadKubeconfig';
import { ReadFailure } from './ReadFailure';
import { ClusterConnection } from './types';

/** How long a connection waits for another request. */
const IDLE_MS = 5000;

/** Where an API server's requests go. */
export interface Endpoint {
  url: URL;
  /** Adds credentials to a request. Throws a {@link ReadFailure}. */
  sign(request: RequestOptions, signal: AbortSignal): Promise<void>;
}

/** Throws a {@link ReadFailure} for a kubeconfig that cannot be used. */
export function endpointOf(connection: ClusterConnection): Endpoint {
  if ('proxy' in connection) {
    const { url, headers } = connection.proxy;
    return {
      url: new URL(url),
      sign: async request => {
        request.headers = { ...request.headers, ...headers };
      },
    };
  }
  const config = loadKubeconfig(connection.kubeconfig, connection.context);
  const cluster = config.getCurrentCluster()!;
  const exec = config.getCurrentUser()?.exec;
  const helper = exec && new CredentialHelper(exec, cluster, dirname(connection.kubeconfig));
  config.users = config.users.map(user => ({ ...user, exec: undefined }));
  const url = new URL(cluster.server);
  // The client's own agent shakes hands anew for each request.
  const isDirect = url.protocol === 'https:' && !cluster.proxyUrl;
  const direct = isDirect ? new Agent({ keepAlive: true, timeout: IDLE_MS }) : undefined;

  const sign: Endpoint['sign'] = async (request, signal) => {
    if (helper) {
      const { token, clientCertificateData, clientKeyData } = await helper.credential(signal);
      request.headers = { ...request.headers, ...(token && { Authorization: `Bearer ${token}` }) };
      [request.cert, request.key] = [clientCertificateData, clientKeyData];
    }
    await config.applyToHTTPSOptions(request);
    request.agent = direct ?? request.agent;
  };
  return {
    url,
    sign: (request, signal) =>
      sign(request, signal).catch(({ name, message }: Error) => {
        // A JSON error's message quotes what an auth-provider printed, which may be a token.
        const cause = name === 'SyntaxError' ? 'its auth-provider printed no JSON.' : message;
        throw new ReadFailure('bad-kubeconfig', `The kubeconfig gives no credentials: ${cause}`);
      }),
  };
}
