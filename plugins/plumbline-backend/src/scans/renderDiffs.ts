import { toError } from '@backstage/errors';
import { Problem } from '@plumbline/model';
import { readPullRequests, writeDiff } from '../database/pullRequests';
import { isAskedAgain, nextGeneration } from '../database/scans';
import { Listing, StoredPullRequest } from '../database/StoredPullRequest';
import { dueDiffs } from './dueDiffs';
import { digestPins, entriesOn, PullRequestScan } from './PullRequestScan';
import { ScanContext } from './ScanContext';

/** While one pull request takes long, the others pass it. */
const LANES = 2;
/** The shares of a scan's time that one pull request may take, and after which no other is begun. */
const SHARE_OF_ONE = 1 / 4;
const SHARE_OF_ALL = 1 / 2;
/** How long a scan goes on when another is asked for, which may bring a new head. In milliseconds. */
const TURN = 10_000;
/** A failed attempt is repeated after this many times what it took, so a hopeless one costs little. */
const RETRY_FACTOR = 10;

async function attempt(
  context: ScanContext,
  scan: PullRequestScan,
  listing: Listing,
  base: string,
) {
  const { engine, logger, mirrors, settings } = context;
  const { repository, refs } = scan;
  const { targetBranch: branch, headRevision: head, headRef } = listing;
  const started = Date.now();
  const budget = AbortSignal.timeout(Math.ceil(settings.schedule.git.timeout * SHARE_OF_ONE));
  const signal = AbortSignal.any([context.signal, budget]);
  try {
    if (refs.heads.get(headRef) !== head && ![...refs.branches.values()].includes(head)) {
      await mirrors.fetch(repository, signal, { refs: [headRef] });
    }
    const task = {
      mirror: mirrors.locate(repository),
      entries: entriesOn(scan, branch),
      branch,
      base,
      head,
      ask: context.fetcher.for({ trusted: !scan.targets[0].cluster.registeredBy }),
    };
    return await engine.run('diffPullRequest', task, signal);
  } catch (error) {
    context.signal.throwIfAborted();
    const message = budget.aborted
      ? 'It takes more than a quarter of plumbline.schedule.git.timeout to render.'
      : toError(error).message;
    logger.warn(`Cannot render ${listing.url}: ${message}`);
    const problem: Problem = { code: 'diff-failed', severity: 'error', message };
    const retryAt = new Date(Date.now() + (Date.now() - started) * RETRY_FACTOR).toISOString();
    return { changes: [], problems: [problem], pinned: [], retryAt };
  }
}

async function renderDiff(context: ScanContext, scan: PullRequestScan, pull: StoredPullRequest) {
  const { id, listing } = pull;
  const base = scan.refs.branches.get(listing.targetBranch)!;
  const { changes, pinned, ...outcome } = await attempt(context, scan, listing, base);
  const diff = {
    ...outcome,
    inputs: listing.inputs!,
    baseRevision: base,
    headRevision: listing.headRevision,
    clusters: entriesOn(scan, listing.targetBranch).map(({ name }) => name),
    pins: { commits: pinned, digest: digestPins(pinned, outcome.problems, scan.refs) },
    renderedAt: new Date().toISOString(),
  };
  await context.db.transaction(tx => writeDiff(tx, id, diff, changes));
}

/** Renders the pull requests whose inputs moved, and stores each as it is done. It leaves a rest to the next scan. */
export async function renderDiffs(context: ScanContext, scan: PullRequestScan): Promise<void> {
  const { db, hosts, settings } = context;
  const [ticket] = scan.tickets;
  const started = Date.now();
  const stored = await readPullRequests(db, [hosts.repositoryOf(scan.repository)]);
  const queue = dueDiffs(stored, new Date()).filter(
    ({ listing }) => entriesOn(scan, listing.targetBranch).length > 0,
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
