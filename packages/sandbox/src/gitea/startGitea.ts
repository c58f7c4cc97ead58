import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from '../process/freePort';
import { run } from '../process/run';
import { serverAccount, serverParent } from '../process/serverAccount';
import { Workspace } from '../process/Workspace';
import { Gitea } from './Gitea';

const USER = 'acme';
const NEEDS = { program: 'gitea', bin: /^(gitea|git|git-.*)$/ };

/** Starts Gitea on a free port of 127.0.0.1, with one user. It never reaches for another host. */
export function startGitea(): Promise<Gitea> {
  const workspace = new Workspace('gitea', serverParent());
  return workspace.closeOnFailure(async () => {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const config = join(workspace.path, 'app.ini');
    await writeFile(config, settings(workspace.path, port));

    const account = await serverAccount(workspace.path, NEEDS);
    const flags = ['--config', config, '--work-path', workspace.path];
    const gitea = (...args: string[]) => run('gitea', [...flags, ...args], account);
    await gitea('migrate');
    const created = await gitea(
      ...['admin', 'user', 'create', `--username=${USER}`, `--email=${USER}@example.invalid`],
      ...['--random-password', '--must-change-password=false', '--access-token', '--admin'],
    );
    const token = created.match(/\b[0-9a-f]{40}\b/)?.[0];
    const password = created.match(/password is '(.+)'/)?.[1];
    if (!token || !password) {
      throw new Error('Gitea made its user, but printed no access token or no password');
    }

    const server = await workspace.startServer({
      name: 'gitea',
      program: 'gitea',
      args: [...flags, 'web'],
      ...account,
      isReady: async () => (await fetch(`${url}/api/healthz`)).ok,
    });
    return new Gitea(workspace, server, url, USER, token, password);
  });
}

function settings(home: string, port: number): string {
  return `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true

[database]
DB_TYPE = sqlite3
PATH = ${join(home, 'gitea.db')}
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000

[security]
INSTALL_LOCK = true

[service]
DISABLE_REGISTRATION = true

[openid]
ENABLE_OPENID_SIGNIN = false

[cron.update_checker]
ENABLED = false

[actions]
ENABLED = false

[webhook]
ALLOWED_HOST_LIST = loopback

[log]
LEVEL = Warn
`;
}
