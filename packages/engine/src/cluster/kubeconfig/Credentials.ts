import { readFileSync } from 'node:fs';
import { OutgoingHttpHeaders } from 'node:http';
import { RequestOptions } from 'node:https';
import { resolve } from 'node:path';
import { CredentialHelper } from './CredentialHelper';
import { Kubeconfig } from './readKubeconfig';

/** How the two ends of a connection prove who they are, by the rules of kubectl. */
export class Credentials {
  readonly #options: RequestOptions;
  readonly #helper?: CredentialHelper;

  /** Throws when a file that the kubeconfig names cannot be read. */
  constructor({ cluster, user, folder }: Kubeconfig) {
    const read = (key: string, file?: string | null, data?: string | null) => {
      try {
        const inFile = () => (file ? readFileSync(resolve(folder, file), 'utf8') : undefined);
        return data ? Buffer.from(data, 'base64').toString() : inFile();
      } catch (error) {
        throw new Error(`it names a ${key} that cannot be read: ${(error as Error).message}`);
      }
    };
    const ca = read(
      'certificate-authority',
      cluster['certificate-authority'],
      cluster['certificate-authority-data'],
    );
    const cert = read(
      'client-certificate',
      user['client-certificate'],
      user['client-certificate-data'],
    );
    const readToken = () => {
      try {
        return read('tokenFile', user.tokenFile)?.trim();
      } catch (error) {
        if (user.token) {
          return undefined;
        }
        throw error;
      }
    };
    const token = readToken() || user.token || idTokenOf(user);
    const auth = user.username ? `${user.username}:${user.password ?? ''}` : undefined;
    this.#options = {
      ca,
      cert,
      key: read('client-key', user['client-key'], user['client-key-data']),
      auth,
      headers: { ...impersonation(user), ...bearer(token) },
      ...(cluster['tls-server-name'] && { servername: cluster['tls-server-name'] }),
      rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
    };
    if (user.exec && !token && !auth && !cert) {
      this.#helper = new CredentialHelper(user.exec, { cluster, ca, folder });
    }
  }

  /** What a request needs now. */
  async current(signal: AbortSignal): Promise<RequestOptions> {
    if (!this.#helper) {
      return this.#options;
    }
    const { token, clientCertificateData, clientKeyData } = await this.#helper.credential(signal);
    const headers = { ...this.#options.headers, ...bearer(token) };
    return { ...this.#options, headers, cert: clientCertificateData, key: clientKeyData };
  }
}

function bearer(token?: string): OutgoingHttpHeaders {
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** It is never refreshed: that may use up the refresh token, and only kubectl writes the next one to the file. */
function idTokenOf({ 'auth-provider': provider }: Kubeconfig['user']): string | undefined {
  const token = provider?.config?.['id-token'];
  if (provider && !token) {
    throw new Error('its auth-provider holds no id-token. Sign in with an exec helper instead.');
  }
  return token ?? undefined;
}

/** The headers that ask to act as another user. They prove nothing, so kubectl sends them in clear too. */
export function impersonation(user: Kubeconfig['user']): OutgoingHttpHeaders {
  const extra = Object.entries(user['as-user-extra'] ?? {}).map(([key, values]) => [
    `impersonate-extra-${encodeURIComponent(key)}`,
    values,
  ]);
  const headers = [
    ['impersonate-user', user.as],
    ['impersonate-uid', user['as-uid']],
    ['impersonate-group', user['as-groups']],
    ...extra,
  ];
  return user.as ? Object.fromEntries(headers.filter(([, value]) => value?.length)) : {};
}
