import { readFile } from 'node:fs/promises';
import { Server } from '../process/Server';
import { Workspace } from '../process/Workspace';
import { projectPath } from '../projectPath';

/** `./dev demo`, and what it tells its user. */
export type LaunchedDemo = Pick<Server, 'log' | 'ended' | 'interrupt'> & {
  url: string;
  cartUrl: string;
  gitea: { url: string; username: string; password: string };
  backstageLog: string;
  /** The shell command that it suggests, up to kubectl's verb. */
  kubectl: string;
};

/** Runs `./dev demo` as a user would, and waits for its last line. */
export async function launchDemo(): Promise<LaunchedDemo> {
  const workspace = new Workspace('demo');
  const output = () => readFile(workspace.logOf('demo'), 'utf8');
  const server = await workspace.startServer({
    name: 'demo',
    program: projectPath('dev'),
    args: ['demo'],
    isReady: async () => (await output()).includes('Ctrl-C stops everything.'),
    timeoutMs: 600_000,
  });

  const text = await output();
  const printed = (pattern: RegExp) => {
    const found = text.match(pattern)?.[1];
    if (!found || text.includes('A scan failed.')) {
      throw new Error(`The demo did not start as it should:\n${text}`);
    }
    return found;
  };
  return {
    log: server.log,
    ended: server.ended,
    interrupt: () => server.interrupt(),
    url: new URL(printed(/^Open (\S+)$/m)).origin,
    cartUrl: printed(/^Open (\S+)$/m),
    gitea: {
      url: new URL(printed(/^The repository: +(\S+)$/m)).origin,
      username: printed(/ user (\w+), password /),
      password: printed(/, password (\S+)$/m),
    },
    backstageLog: printed(/^Backstage's log: (.+)$/m),
    kubectl: printed(/^ +(.+ -n shop) set env /m),
  };
}
