import { cp, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { scratchFolder } from '../process/scratch';

/** A chart's folder, or the contents of its files by path. */
export type ChartSource = string | Record<string, string | Uint8Array>;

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
