import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NetworkFetcher } from '../NetworkFetcher';
import { Remotes } from '../Remotes';

const root = mkdtempSync(join(tmpdir(), 'plumbline-cache-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A real fetcher for these places, with an empty cache unless one is given. */
export function remotesOf(allow, options = {}) {
  const { cacheFolder = mkdtempSync(join(root, 'cache-')), ...rest } = options;
  const fetcher = new NetworkFetcher({ allow, cacheFolder, ...rest });
  return { fetcher, remotes: new Remotes(fetcher), cacheFolder };
}
