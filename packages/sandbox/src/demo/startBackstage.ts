import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { freePort } from '../process/freePort';
import { Workspace } from '../process/Workspace';
import { projectPath } from '../projectPath';

/**
 * Starts the host backend, which also serves the built app, with `config` laid over `app-config.yaml`.
 * `usersFile` lies under both, so that it cannot take the backend off loopback. Without `database`, it runs on SQLite.
 */
export function startBackstage(
  config: object,
  { usersFile, database }: { usersFile?: string; database?: object } = {},
) {
  const workspace = new Workspace('backstage');
  return workspace.closeOnFailure(async () => {
    const port = await freePort(7007);
    const url = `http://127.0.0.1:${port}`;
    const configFile = join(workspace.path, 'app-config.yaml');
    const host = {
      app: { baseUrl: url },
      backend: {
        baseUrl: url,
        listen: { port },
        database: database ?? { connection: { directory: join(workspace.path, 'database') } },
        workingDirectory: workspace.path,
      },
    };
    await writeFile(configFile, stringify({ ...host, ...config }), { mode: 0o600 });

    const server = await workspace.startServer({
      name: 'backstage',
      program: process.execPath,
      args: [
        '--require=@backstage/cli/config/nodeTransform.cjs',
        'src/index.ts',
        ...(usersFile ? ['--config', usersFile] : []),
        ...['--config', projectPath('app-config.yaml'), '--config', configFile],
      ],
      cwd: projectPath('packages/backend'),
      // The guest sign-in works in development only.
      env: { ...process.env, NODE_ENV: 'development', TMPDIR: workspace.path },
      isReady: async () => (await fetch(`${url}/.backstage/health/v1/readiness`)).ok,
      timeoutMs: 300_000,
    });
    return { url, log: server.log, ended: server.ended };
  });
}
