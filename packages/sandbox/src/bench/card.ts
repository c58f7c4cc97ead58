import { strict as assert } from 'node:assert';
import { median, repeat, timeOf } from './figures';
import { Fleet } from './Fleet';
import { Installation } from './Installation';

type App = Fleet['apps'][number];

/** Each way in which an entity finds its app, and one entity that finds none. */
const WAYS: Record<string, (app: App) => { name?: string; annotations?: object }> = {
  name: ({ name }) => ({ name }),
  path: ({ name }) => ({ annotations: { 'plumbline/paths': `apps/${name}/**` } }),
  label: ({ name }) => ({ annotations: { 'backstage.io/kubernetes-id': name } }),
  wildcard: ({ team }) => ({ annotations: { 'plumbline/objects': `Deployment/${team}/*` } }),
  unmatched: ({ name }) => ({ name: `library${name.slice('app'.length)}` }),
};

const WARM_UP = 40;
const ROUNDS = 40;

/** A Component for every fourth app. */
export function catalogOf({ apps }: Fleet) {
  const ways = Object.keys(WAYS);
  return apps
    .filter((_, at) => at % 4 === 0)
    .map((app, at) => {
      const way = ways[at % ways.length];
      const metadata = { name: `${way}-${at}`, namespace: 'default', ...WAYS[way](app) };
      return { apiVersion: 'backstage.io/v1alpha1', kind: 'Component', metadata, spec: { way } };
    });
}

/** The requests of one card, in the order in which the page makes them. */
async function loadCard(installation: Installation, name: string, isMatched: boolean) {
  const query = `entity=component:default/${name}`;
  const { items } = await installation.list<{ match: { status: string } }>(`clusters?${query}`);
  assert.equal(items[0].match.status === 'matched', isMatched, `${name} is matched wrongly`);
  const lists = ['pull-requests', ...(isMatched ? ['owners', 'objects', 'findings'] : [])];
  await Promise.all(lists.map(list => installation.list(`${list}?${query}`)));
}

/** The time and the queries of some work, with the queries of one probe's metrics. */
async function costOf({ backend }: Installation, work: () => Promise<void>) {
  const before = await backend.probe();
  const ms = await timeOf(work);
  return { ms, queries: (await backend.probe()).queries - before.queries };
}

/** For each way of matching: the median time and queries of a card, each of another entity. */
export async function measureCards(installation: Installation, fleet: Fleet) {
  const results = new Map<string, { ms: number; queries: number }>();
  const idle = await repeat(ROUNDS, () => costOf(installation, async () => {}));
  const ofProbe = median(idle.map(({ queries }) => queries));
  for (const [way, entities] of Map.groupBy(catalogOf(fleet), ({ spec }) => spec.way)) {
    const rounds = await repeat(WARM_UP + ROUNDS, round => {
      const { name } = entities[round].metadata;
      return costOf(installation, () => loadCard(installation, name, way !== 'unmatched'));
    });
    const counted = rounds.slice(WARM_UP);
    results.set(way, {
      ms: median(counted.map(it => it.ms)),
      queries: median(counted.map(({ queries }) => queries)) - ofProbe,
    });
  }
  return results;
}
