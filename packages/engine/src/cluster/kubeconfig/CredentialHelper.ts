import { execFile, ExecFileException } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Kubeconfig } from './readKubeconfig';

/** The extension of a cluster that is meant for its helper. */
const EXTENSION = 'client.authentication.k8s.io/exec';

/** The `status` of an ExecCredential. */
interface Credential {
  token?: string;
  clientCertificateData?: string;
  clientKeyData?: string;
  expirationTimestamp?: string;
}

/** Runs a kubeconfig's credential helper as kubectl does when there is no terminal. */
export class CredentialHelper {
  #latest?: Promise<Credential>;

  constructor(
    private readonly exec: NonNullable<Kubeconfig['user']['exec']>,
    private readonly context: Pick<Kubeconfig, 'cluster' | 'folder'> & { ca?: string },
  ) {}

  /** The helper runs again only once its credential has expired. An error never quotes its standard output. */
  credential(signal: AbortSignal): Promise<Credential> {
    const hasExpired = ({ expirationTimestamp = '' }: Credential) =>
      Date.parse(expirationTimestamp) <= Date.now();
    this.#latest =
      this.#latest?.then(held => (hasExpired(held) ? this.#run(signal) : held)) ??
      this.#run(signal);
    return this.#latest;
  }

  async #run(signal: AbortSignal): Promise<Credential> {
    const { command, args, env, installHint } = this.exec;
    const running = promisify(execFile)(
      command === basename(command) ? command : resolve(this.context.folder, command),
      args ?? [],
      {
        env: {
          ...process.env,
          ...Object.fromEntries((env ?? []).map(({ name, value }) => [name, value])),
          KUBERNETES_EXEC_INFO: JSON.stringify(this.#request()),
        },
        signal,
      },
    );
    running.child.stdin?.end();
    const { stdout } = await running.catch(({ code, stderr }: ExecFileException) => {
      throw new Error(
        code === 'ENOENT'
          ? `its helper ${command} was not found. ${installHint || 'Install it, or correct its path.'}`
          : `its helper ${command} failed: ${stderr?.trim() || code}`,
      );
    });
    const credential = statusIn(stdout);
    if (!credential?.token && !credential?.clientCertificateData) {
      throw new Error(`its helper ${command} printed no ExecCredential.`);
    }
    return credential;
  }

  #request() {
    const { apiVersion, provideClusterInfo } = this.exec;
    const { cluster: written, ca } = this.context;
    const cluster = provideClusterInfo && {
      server: written.server,
      'tls-server-name': written['tls-server-name'],
      'insecure-skip-tls-verify': written['insecure-skip-tls-verify'],
      'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
      'proxy-url': written['proxy-url'],
      config: written.extensions?.find(({ name }) => name === EXTENSION)?.extension,
    };
    const spec = { interactive: false, ...(cluster && { cluster }) };
    return { apiVersion, kind: 'ExecCredential', spec };
  }
}

function statusIn(printed: string): Credential | undefined {
  try {
    return JSON.parse(printed).status;
  } catch {
    return undefined;
  }
}
