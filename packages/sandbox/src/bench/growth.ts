import { strict as assert } from 'node:assert';
import { Gitea } from '../gitea/Gitea';
import { catalogOf, measureCards } from './card';
import { duration, Figure, mebibytes, number } from './figures';
import { HostedFleet } from './HostedFleet';
import { Installation } from './Installation';

/** One backend's life: a cold scan, then pull requests, then the cards. */
async function measure(gitea: Gitea, teams: number, pullRequests: number) {
  const hosted = await HostedFleet.push(gitea, teams);
  const { installation, cold } = await Installation.start(hosted, catalogOf(hosted.fleet));
  const { items } = await installation.list<{ counts: { objects: number } }>('clusters');
  assert.equal(items[0].counts.objects, hosted.fleet.objects);
  const { peakResidentBytes } = await installation.backend.probe();
  const bytes = installation.databaseBytes;

  await hosted.propose(pullRequests);
  await installation.scan();
  const cards = await measureCards(installation, hosted.fleet);
  const pulls = await installation.list<{ changeCount: number }>('pull-requests?limit=500');
  assert.equal(pulls.items.filter(it => it.changeCount === 1).length, pullRequests);
  const added = (installation.databaseBytes - bytes) / pullRequests;
  const lastPeak = (await installation.backend.probe()).peakResidentBytes;
  await installation.backend.stop();
  return { cold, peakResidentBytes, lastPeak, bytes, added, cards };
}

/** 82,000 objects, 5,000 entities and 300 pull requests, against a tenth of each. */
export async function* growth(gitea: Gitea): AsyncGenerator<Figure> {
  const [small, large] = [await measure(gitea, 200, 30), await measure(gitea, 2000, 300)];
  const ratio = large.cold.ms / small.cold.ms;
  yield {
    work: 'A cold scan of 82,000 objects against 8,200',
    result: `${number(ratio)} times: ${duration(large.cold.ms)} against ${duration(small.cold.ms)}`,
    goal: 'at most 12 times',
    isMet: ratio <= 12,
  };
  yield {
    work: "The process's peak memory for 82,000",
    result: `${mebibytes(large.peakResidentBytes)}; after the cards and 300 pull requests ${mebibytes(large.lastPeak)}`,
    goal: 'under 1 GiB',
    isMet: large.lastPeak < 2 ** 30,
  };
  yield {
    work: 'The same for 8,200',
    result: `${mebibytes(small.peakResidentBytes)}; then ${mebibytes(small.lastPeak)}`,
  };
  for (const [objects, { cold }] of [
    ['8,200', small],
    ['82,000', large],
  ] as const) {
    const { p99, max } = cold.loopDelayMs;
    yield {
      work: `The event loop during a cold scan of ${objects}`,
      result: `p99 ${duration(p99)}, longest ${duration(max)}`,
      goal: 'p99 under 50 ms',
      isMet: p99 < 50,
    };
  }
  for (const [way, { ms, queries }] of large.cards) {
    const tenth = small.cards.get(way)!;
    yield {
      work: `The card at 82,000 against 8,200: ${way}`,
      result: `${duration(ms)} against ${duration(tenth.ms)}; ${queries} queries against ${tenth.queries}`,
      goal: 'at most twice; as many queries',
      isMet: ms <= 2 * tenth.ms && queries <= tenth.queries,
    };
  }
  yield {
    work: 'The database, and what each pull request adds',
    result: `${mebibytes(small.bytes)} + ${number(small.added)} bytes for 8,200; ${mebibytes(large.bytes)} + ${number(large.added)} bytes for 82,000`,
    goal: 'it adds no more to the larger',
    isMet: large.added < 1.2 * small.added,
  };
}
