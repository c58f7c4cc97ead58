import { generateKeyPairSync } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from '../process/freePort';
import { Workspace } from '../process/Workspace';
import { Backend } from './Backend';
import { bundleBackend } from './bundleBackend';

/** What a bare backend is given. */
export type BackendOptions = {
  /** Backstage's configuration but for `backend`, such as `plumbline` and `integrations`. */
  config: object;
  /** The catalog, which never changes. */
  entities?: object[];
  /** `backend.database`. By default, SQLite in the backend's own folder. */
  database?: object;
  /** Has the scheduler look for due tasks this often. It does so every 5 seconds by itself. */
  pollMs?: number;
  /** Added to the environment, such as `NODE_OPTIONS`. */
  env?: NodeJS.ProcessEnv;
};

/** Backstage would keep its keys in a table, and backends that start together would fail over which one makes it. */
async function staticKeyStore(folder: string) {
  const pair = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const [publicKeyFile, privateKeyFile] = ['public.pem', 'private.pem'].map(it => join(folder, it));
  await writeFile(publicKeyFile, pair.publicKey.export({ type: 'spki', format: 'pem' }));
  await writeFile(privateKeyFile, pair.privateKey.export({ type: 'pkcs8', format: 'pem' }));
  return { type: 'static', static: { keys: [{ keyId: 'one', publicKeyFile, privateKeyFile }] } };
}

/**
 * Starts the plugin in a process of its own, on Backstage's real scheduler, database, HTTP and metrics services, with
 * a cache folder of its own. It asks for no login: a request's user is its header `x-user`.
 */
export function startBackend(options: BackendOptions): Promise<Backend> {
  const { config, entities = [], database, pollMs, env } = options;
  const workspace = new Workspace('backend');
  return workspace.closeOnFailure(async () => {
    const [bundle, port] = await Promise.all([bundleBackend(), freePort()]);
    const origin = `http://127.0.0.1:${port}`;
    const inFolder = (name: string) => join(workspace.path, name);
    const backend = {
      baseUrl: origin,
      listen: { host: '127.0.0.1', port },
      auth: {
        dangerouslyDisableDefaultAuthPolicy: true,
        pluginKeyStore: await staticKeyStore(workspace.path),
      },
      database: database ?? {
        client: 'better-sqlite3',
        connection: { directory: inFolder('database') },
      },
      workingDirectory: inFolder('cache'),
    };
    const host = { app: { baseUrl: origin }, backend, events: { useEventBus: 'never' } };
    await mkdir(inFolder('tmp'));
    await writeFile(
      inFolder('host.json'),
      JSON.stringify({ config: { ...host, ...config }, entities, pollMs }),
    );

    const server = await workspace.startServer({
      name: 'backend',
      program: process.execPath,
      args: [bundle, inFolder('host.json')],
      cwd: workspace.path,
      env: {
        ...process.env,
        // Under jest's `test`, the scheduler has no janitor.
        NODE_ENV: 'production',
        TMPDIR: inFolder('tmp'),
        ...env,
      },
      isReady: async () => (await fetch(`${origin}/.backstage/health/v1/readiness`)).ok,
    });
    return new Backend(workspace, server, origin);
  });
}
