import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Settings } from '../config/Settings';

const DAY = 24 * 60 * 60_000;
const UNUSED_FOR = 7 * DAY;
const DOWNLOAD_BYTES = 2 * 2 ** 30;

/** What a folder holds, the last used first. Another backend may be sweeping it too. */
async function entriesOf(folder: string) {
  const names = await readdir(folder).catch(() => []);
  const entries = await Promise.all(
    names.map(name =>
      stat(join(folder, name)).then(
        ({ mtimeMs, size }) => [{ path: join(folder, name), idle: Date.now() - mtimeMs, size }],
        () => [],
      ),
    ),
  );
  return entries.flat().sort((a, b) => a.idle - b.idle);
}

/** Deletes the mirrors and downloads that no scan has used for a week, and the oldest downloads past their bound. */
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
  const mirrors = (await entriesOf(mirrorFolder)).filter(({ idle }) => idle > maxIdle);
  for (const { path } of [...downloads, ...mirrors]) {
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
  }
}
