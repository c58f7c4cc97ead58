import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { runAsNewUser, scratchFolder } from '../process/scratch';
import { ChartSource, folderOf } from './folderOf';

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
