import { readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Settings } from '../config/Settings';

const HOUR = 60 * 60_000;
const UNUSED_FOR = 7 * 24 * HOUR;
const DOWNLOAD_BYTES = 2 * 2 ** 30;

/** What a folder holds, the last used first. Another backend may be sweeping it too. */
async function entriesOf(folder: string, prefix = '') {
  const names = (await readdir(folder).catch(() => [])).filter(name => name.startsWith(prefix));
  const entries = await Promise.all(
    names.map(name =>
      stat(join(folder, name)).then(
        ({ mtimeMs, size, uid }) => [
          { path: join(folder, name), idle: Date.now() - mtimeMs, size, uid },
        ],
        () => [],
      ),
    ),
  );
  return entries.flat().sort((a, b) => a.idle - b.idle);
}

/**
 * Deletes the mirrors and downloads that no scan has used for a week, the oldest downloads past their bound, and what
 * a thread or a process left when it was ended.
 */
export async function sweepCaches(
  { cacheFolder, mirrorFolder, schedule }: Settings,
  maxBytes = DOWNLOAD_BYTES,
): Promise<void> {
  const scans = [schedule.git, schedule.drift];
  const maxIdle = Math.max(UNUSED_FOR, ...scans.map(({ frequency }) => 2 * frequency));
  // A running scan may be about to read what it has fetched.
  const minIdle = Math.max(...scans.map(({ timeout }) => timeout));

  let bytes = 0;
  const downloads = (await entriesOf(join(cacheFolder, 'downloads'))).filter(({ idle, size }) => {
    bytes += size;
    return idle > maxIdle || (bytes > maxBytes && idle > minIdle);
  });
  const mirrors = await entriesOf(mirrorFolder);
  const unused = mirrors.filter(({ idle }) => idle > maxIdle);
  const abandoned = [
    ...mirrors.filter(({ path }) => path.endsWith('.draft')),
    ...(await entriesOf(tmpdir(), 'plumbline-helm-')),
  ].filter(({ idle, uid }) => idle > Math.max(minIdle, HOUR) && uid === process.getuid?.());
  for (const { path } of [...downloads, ...unused, ...abandoned]) {
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
  }
}
