import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from './run';
import { Workspace } from './Workspace';

let workspace: Workspace | undefined;

/** An empty folder that lasts as long as this process. */
export function scratchFolder(): Promise<string> {
  workspace ??= new Workspace('scratch');
  return mkdtemp(join(workspace.path, 'folder-'));
}

/** Runs `helm` or `flux` without the user's own settings. */
export async function runAsNewUser(program: string, args: string[], input?: string) {
  return run(program, args, {
    env: { PATH: process.env.PATH, HOME: await scratchFolder() },
    input,
  });
}
