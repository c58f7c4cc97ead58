import { cp, mkdir, mkdtemp, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { run } from '../process/run';
import { Workspace } from '../process/Workspace';

/** A chart's folder, or the contents of its files by path. */
export type ChartSource = string | Record<string, string | Uint8Array>;

let workspace: Workspace | undefined;

/** An empty folder that lasts as long as this process. */
export function scratchFolder(): Promise<string> {
  workspace ??= new Workspace('charts');
  return mkdtemp(join(workspace.path, 'chart-'));
}

/** A copy of a folder, or a folder with these files. */
export async function folderOf(source: ChartSource): Promise<string> {
  const folder = await scratchFolder();
  if (typeof source === 'string') {
    await cp(source, folder, { recursive: true });
    return folder;
  }
  for (const [path, content] of Object.entries(source)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

/** Runs `helm` or `flux` without the user's own settings. */
export async function runAsNewUser(program: string, args: string[], input?: string) {
  return run(program, args, {
    env: { PATH: process.env.PATH, HOME: await scratchFolder() },
    input,
  });
}

/** Runs `helm package`, and gives the path of the `.tgz`. */
export async function packageChart(
  source: ChartSource,
  { version, appVersion }: { version?: string; appVersion?: string } = {},
): Promise<string> {
  const destination = await scratchFolder();
  await runAsNewUser('helm', [
    ...['package', await folderOf(source), `--destination=${destination}`],
    ...(version ? [`--version=${version}`] : []),
    ...(appVersion ? [`--app-version=${appVersion}`] : []),
  ]);
  return join(destination, (await readdir(destination))[0]);
}
