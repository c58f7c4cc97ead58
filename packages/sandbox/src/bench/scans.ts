import { strict as assert } from 'node:assert';
import { Gitea } from '../gitea/Gitea';
import {
  againstFlux,
  duration,
  Figure,
  median,
  mebibytes,
  number,
  repeat,
  timeOf,
} from './figures';
import { timeFluxBuild } from './flux';
import { HostedFleet } from './HostedFleet';
import { Installation, Scan } from './Installation';

const ROUNDS = 5;
const PULL_REQUESTS = 300;

const medianMs = (scans: Scan[]) => median(scans.map(({ ms }) => ms));

async function expectRendered(installation: Installation, count: number) {
  type Pull = { status: string; changeCount: number; stale: boolean };
  const { items } = await installation.list<Pull>('pull-requests?limit=500');
  const right = items.filter(it => it.status === 'rendered' && it.changeCount === 1 && !it.stale);
  assert.equal(right.length, count, 'a pull request has a wrong diff');
}

async function idleAgainst(cold: Scan, installation: Installation, what: string): Promise<Figure> {
  const scans = await repeat(ROUNDS, () => installation.scan());
  const [ms, renders] = [medianMs(scans), scans.reduce((sum, it) => sum + it.renders, 0)];
  return {
    work: `A scan when nothing moved, ${what}`,
    result: `${number((100 * ms) / cold.ms)}% of a cold scan: ${duration(ms)}, ${renders} renders`,
    goal: 'under 2%, no render',
    isMet: ms < 0.02 * cold.ms && renders === 0,
  };
}

async function floorOf(hosted: HostedFleet): Promise<Figure> {
  const ms = median(await repeat(ROUNDS, () => timeOf(() => hosted.list())));
  return { work: 'Its floor: the forge lists its refs and pull requests', result: duration(ms) };
}

async function oneMore(hosted: HostedFleet, installation: Installation): Promise<number> {
  const scans = await repeat(ROUNDS, async () => {
    await hosted.propose(1);
    const scan = await installation.scan();
    assert.equal(scan.renders, 1, 'the scan did not render just the new pull request');
    return scan;
  });
  return medianMs(scans);
}

/** The scans of 8,200 objects, with few pull requests and with many. */
export async function* scanning(gitea: Gitea): AsyncGenerator<Figure> {
  const hosted = await HostedFleet.push(gitea, 200);
  hosted.fleet.checkOut();
  const flux = 2 * median(await repeat(3, () => timeFluxBuild(hosted.fleet)));

  const { installation, cold } = await Installation.start(hosted);
  yield { work: 'A cold scan of 8,200 objects', result: duration(cold.ms) };
  yield await idleAgainst(cold, installation, 'no pull request');
  yield await floorOf(hosted);
  const few = await oneMore(hosted, installation);
  yield againstFlux('One more pull request, against two builds', { ours: few, flux }, 100);
  await expectRendered(installation, ROUNDS);

  await hosted.propose(PULL_REQUESTS - ROUNDS);
  await installation.backend.stop();
  const { installation: busy, cold: coldWithAll } = await Installation.start(hosted);
  await expectRendered(busy, PULL_REQUESTS);
  const { peakResidentBytes } = await busy.backend.probe();
  yield {
    work: 'A cold scan with 300 pull requests',
    result: `${duration(coldWithAll.ms)}, ${mebibytes(peakResidentBytes)}`,
  };
  yield await idleAgainst(coldWithAll, busy, '300 pull requests');
  yield await floorOf(hosted);
  const many = await oneMore(hosted, busy);
  await expectRendered(busy, PULL_REQUESTS + ROUNDS);
  yield againstFlux('One more pull request beside those 300', { ours: many, flux }, 100);
  await hosted.commit();
  const { ms, renders } = await busy.scan();
  assert.equal(renders, 1 + PULL_REQUESTS + ROUNDS, 'the scan left pull requests to the next');
  await expectRendered(busy, PULL_REQUESTS + ROUNDS);
  yield {
    work: 'A commit to the branch, which has all of them diffed again',
    result: duration(ms),
  };
  await busy.backend.stop();
}
