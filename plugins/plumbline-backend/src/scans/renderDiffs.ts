import { setTimeout } from 'node:timers/promises';
import { deleteUnusedParts } from '../database/commonParts';
import { readPullRequests } from '../database/pullRequests';
import { isAskedAgain, nextGeneration, unlessOvertaken } from '../database/scans';
import { dueDiffs } from './dueDiffs';
import { batchesFor, PullRequestScan } from './PullRequestScan';
import { renderDiff } from './renderDiff';
import { ScanContext } from './ScanContext';

/** A second lane takes a second thread, which must hold the whole fleet. So it opens only to pass a slow pull request. */
const LANES = 2;
/** The share of a scan's time after which a pull request is slow. */
const SHARE_OF_SLOW = 1 / 60;
/** The share of a scan's time after which no other pull request is begun. */
const SHARE_OF_ALL = 1 / 2;
/** How long a scan goes on when another is asked for, which may bring a new head. In milliseconds. */
const TURN = 10_000;

/** Renders the pull requests whose inputs moved, and stores each as it is done. It leaves a rest to the next scan. */
export async function renderDiffs(context: ScanContext, scan: PullRequestScan): Promise<void> {
  const { db, hosts, settings } = context;
  const [ticket] = scan.tickets;
  const started = Date.now();
  const repository = hosts.repositoryOf(scan.repository);
  const stored = await readPullRequests(db, 'repository', [repository]);
  const queue = dueDiffs(stored, new Date()).filter(
    ({ listing }) => batchesFor(scan, listing).length > 0,
  );
  const due = queue.length;
  const spared = stored.filter(pull => pull.diff && !queue.includes(pull));
  context.metrics.countLookups('diff', true, spared.length);

  async function hasTime(): Promise<boolean> {
    const elapsed = Date.now() - started;
    return (
      elapsed < settings.schedule.git.timeout * SHARE_OF_ALL &&
      (elapsed < TURN || !(await isAskedAgain(db, ticket)))
    );
  }

  const running = new Set<Promise<unknown>>();
  const failures: unknown[] = [];
  try {
    while (queue.length > 0 && failures.length === 0 && (await hasTime())) {
      context.metrics.countLookups('diff', false);
      const diff = renderDiff(context, scan, queue.shift()!)
        .catch(error => failures.push(error))
        .finally(() => running.delete(diff));
      running.add(diff);
      const slow = setTimeout(settings.schedule.git.timeout * SHARE_OF_SLOW, 0, { ref: false });
      await Promise.race(running.size < LANES ? [diff, slow] : running);
    }
  } finally {
    // Every lane must have let go of the database before the scan ends.
    await Promise.all(running);
  }
  if (failures.length > 0) {
    throw failures[0];
  }
  if (due > 0) {
    await unlessOvertaken(db, ticket, tx => deleteUnusedParts(tx, [repository]));
  }
  if (queue.length > 0) {
    await nextGeneration(db, ticket);
  }
}
