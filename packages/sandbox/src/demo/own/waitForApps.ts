import { waitFor } from '../../process/waitFor';
import { ApiReader, signInAsGuest } from '../signInAsGuest';
import { Cluster, scansOf } from '../waitForScans';

const TIMEOUT = 15 * 60_000;

async function readAll<Item>(read: ApiReader, list: string): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = JSON.parse(
      await read(`plumbline/${list}?limit=500${cursor ? `&cursor=${cursor}` : ''}`),
    );
    items.push(...page.items);
    cursor = page.pageInfo.nextCursor;
  } while (cursor);
  return items;
}

/**
 * Waits, as the guest, until each cluster has been rendered and read, and each app has an entity. Pull requests
 * may take long, and are not waited for. Gives the entities, the hosts that the allow-list lacks, and the causes of the scans that have failed.
 */
export async function waitForApps(url: string, signal: AbortSignal) {
  const patience = { signal, timeoutMs: TIMEOUT };
  const read = await waitFor('the sign-in', () => signInAsGuest(url), { signal });
  const clusters = await waitFor(
    'the first scans',
    async () => {
      const all = await readAll<Cluster>(read, 'clusters');
      const scans = all.flatMap(({ git, drift }) => [git, drift]);
      return scans.every(({ status }) => status !== 'never') && all;
    },
    patience,
  );
  const entities = await waitFor(
    'the entities',
    async () => {
      const apps = await readAll<{ entities: string[] }>(read, 'apps');
      return apps.every(app => app.entities.length > 0) && apps.flatMap(app => app.entities);
    },
    patience,
  );
  const { problems }: { problems: { allow?: { host: string } }[] } = JSON.parse(
    await read('plumbline/clusters?limit=1'),
  );
  return {
    entities: [...new Set(entities)],
    refusedHosts: [...new Set(problems.flatMap(({ allow }) => allow?.host ?? []))].sort(),
    failures: clusters
      .flatMap(scansOf)
      .filter(({ status }) => status === 'failed')
      .map(({ name, cause }) => `${name}: ${cause}`),
  };
}
