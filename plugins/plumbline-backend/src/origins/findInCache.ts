import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Reading } from '../fetch/Reading';
import { digestAllRefs } from '../fetch/readings';
import { ScanServices } from '../scans/ScanContext';

type Services = Pick<ScanServices, 'mirrors' | 'settings'>;

/** A reading names the folders of the replica that made it. */
async function findOne({ mirrors, settings }: Services, { given, digest }: Reading) {
  if (given && 'file' in given) {
    const file = join(settings.cacheFolder, 'downloads', basename(given.file));
    return existsSync(file) ? { ...given, file } : undefined;
  }
  const refs = given && (await mirrors.readRefs(given.url).catch(() => undefined));
  return refs && digestAllRefs(refs) === digest
    ? { url: given.url, directory: mirrors.locate(given.url).directory }
    : undefined;
}

/** Parts what a render fetched into what this replica has just as it was then, with its place here, and the rest. */
export async function findInCache(services: Services, readings: Reading[]) {
  const [found, lost]: Reading[][] = [[], []];
  for (const reading of readings.filter(({ given }) => given)) {
    const given = await findOne(services, reading);
    (given ? found : lost).push({ ...reading, given });
  }
  return { found, lost };
}
