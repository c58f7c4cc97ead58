import { readPullRequests } from '../database/pullRequests';
import { isAskedAgain, nextGeneration } from '../database/scans';
import { dueDiffs } from './dueDiffs';
import { batchesFor, PullRequestScan } from './PullRequestScan';
import { renderDiff } from './renderDiff';
import { ScanContext } from './ScanContext';

/** While one pull request takes long, the others pass it. */
const LANES = 2;
/** The share of a scan's time after which no other pull request is begun. */
const SHARE_OF_ALL = 1 / 2;
/** How long a scan goes on when another is asked for, which may bring a new head. In milliseconds. */
const TURN = 10_000;

/** Renders the pull requests whose inputs moved, and stores each as it is done. It leaves a rest to the next scan. */
export async function renderDiffs(context: ScanContext, scan: PullRequestScan): Promise<void> {
  const { db, hosts, settings } = context;
  const [ticket] = scan.tickets;
  const started = Date.now();
  const stored = await readPullRequests(db, [hosts.repositoryOf(scan.repository)]);
  const queue = dueDiffs(stored, new Date()).filter(
    ({ listing }) => batchesFor(scan, listing).length > 0,
  );

  async function hasTime(): Promise<boolean> {
    const elapsed = Date.now() - started;
    return (
      elapsed < settings.schedule.git.timeout * SHARE_OF_ALL &&
      (elapsed < TURN || !(await isAskedAgain(db, ticket)))
    );
  }
  async function runLane(): Promise<void> {
    while ((await hasTime()) && queue.length > 0) {
      await renderDiff(context, scan, queue.shift()!);
    }
  }

  // Every lane must have let go of the database before the scan ends.
  for (const lane of await Promise.allSettled(Array.from({ length: LANES }, runLane))) {
    if (lane.status === 'rejected') {
      throw lane.reason;
    }
  }
  if (queue.length > 0) {
    await nextGeneration(db, ticket);
  }
}
