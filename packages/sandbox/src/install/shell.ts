import { run } from '../process/run';

/** Runs commands in a folder as a user would, until one fails. Gives their output. */
export function shell(cwd: string, script: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
  return run('bash', ['-euo', 'pipefail', '-c', `exec 2>&1\n${script}`], {
    cwd,
    env: {
      ...process.env,
      // Without scripts SQLite is not compiled, which a backend on PostgreSQL can do without.
      YARN_ENABLE_SCRIPTS: 'false',
      YARN_ENABLE_TELEMETRY: 'false',
      YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
      // `yarn add` would ask a search service for each package's types.
      YARN_TS_ENABLE_AUTO_TYPES: 'false',
      ...env,
    },
  });
}
