import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from '../process/freePort';
import { run } from '../process/run';
import { serverAccount, serverParent } from '../process/serverAccount';
import { Workspace } from '../process/Workspace';
import { Postgres } from './Postgres';

const NEEDS = {
  program: 'postgres',
  bin: /^(postgres|initdb|pg_isready)$/,
  share: /\.(bki|sql|txt|sample)$|^(extension|timezonesets|tsearch_data)$/,
};

const SETTINGS = [
  'listen_addresses=127.0.0.1',
  'unix_socket_directories=',
  // In its own folder, so that nothing stays in /dev/shm when it is killed.
  'dynamic_shared_memory_type=mmap',
  // A commit then survives a crash of the server, though not one of the machine.
  'fsync=off',
  'jit=off',
];

/** Starts PostgreSQL on a free port of 127.0.0.1. It sorts text as English does, as most installations do. */
export function startPostgres(): Promise<Postgres> {
  const workspace = new Workspace('postgres', serverParent());
  return workspace.closeOnFailure(async () => {
    const connection = {
      host: '127.0.0.1',
      port: await freePort(),
      user: 'postgres',
      password: randomBytes(16).toString('hex'),
    };
    const data = `--pgdata=${join(workspace.path, 'data')}`;
    const passwordFile = join(workspace.path, 'password');
    await writeFile(passwordFile, connection.password, { mode: 0o600 });

    const account = await serverAccount(workspace.path, NEEDS);
    await run(
      'initdb',
      [
        ...[data, `--username=${connection.user}`, `--pwfile=${passwordFile}`, '--auth=password'],
        ...['--encoding=UTF8', '--locale=C', '--locale-provider=icu', '--icu-locale=en-US'],
        '--no-sync',
      ],
      // The one zone that needs no file, where the toolchain's are out of reach.
      { ...account, env: { ...account.env, TZ: 'GMT' } },
    );
    const server = await workspace.startServer({
      name: 'postgres',
      program: 'postgres',
      args: ['-D', 'data', `--port=${connection.port}`, ...SETTINGS.map(it => `--${it}`)],
      ...account,
      // It then gives back its shared memory, which outlives a process that is killed.
      closeWith: 'SIGQUIT',
      isReady: () => run('pg_isready', [`--host=${connection.host}`, `--port=${connection.port}`]),
    });
    return new Postgres(workspace, server, connection);
  });
}
