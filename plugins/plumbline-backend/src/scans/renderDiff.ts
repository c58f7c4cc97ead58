import { toError } from '@backstage/errors';
import type { Refs } from '@plumbline/engine';
import { Problem } from '@plumbline/model';
import { writeDiff } from '../database/pullRequests';
import { readOwners } from '../database/renders';
import { unlessOvertaken } from '../database/scans';
import { Listing, StoredPullRequest } from '../database/StoredPullRequest';
import { Reading } from '../fetch/Reading';
import { addressOf, recording } from '../fetch/readings';
import { digestPins } from './digestPins';
import { Batch, batchesFor, PullRequestScan } from './PullRequestScan';
import { ScanContext } from './ScanContext';

/** The share of a scan's time that one pull request may take. */
const SHARE_OF_ONE = 1 / 4;
/** A failed attempt is repeated after this many times what it took, so a hopeless one costs little. */
const RETRY_FACTOR = 10;

type Job = { scan: PullRequestScan; listing: Listing; base: string; budget: AbortSignal };

async function attempt(context: ScanContext, job: Job, { client, entries }: Batch) {
  const { engine, fetcher, logger, mirrors } = context;
  const { scan, listing, base, budget } = job;
  const { repository, refs } = scan;
  const { targetBranch: branch, headRevision: head, headRef } = listing;
  const signal = AbortSignal.any([context.signal, budget]);
  const { ask, readings } = recording(fetcher.for(client));
  try {
    if (refs.heads.get(headRef) !== head && ![...refs.branches.values()].includes(head)) {
      await mirrors.fetch(repository, signal, { refs: [headRef] });
    }
    const task = { mirror: mirrors.locate(repository), entries, branch, base, head, ask };
    return { ...(await engine.run('diffPullRequest', task, signal)), readings, failed: false };
  } catch (error) {
    context.signal.throwIfAborted();
    const message = budget.aborted
      ? 'It takes more than a quarter of plumbline.schedule.git.timeout to render.'
      : toError(error).message;
    logger.warn(`Cannot render ${listing.url}: ${message}`);
    const problem: Problem = { code: 'diff-failed', severity: 'error', message };
    return { changes: [], problems: [problem], pinned: [], readings, failed: true };
  }
}

/** A problem without an owner is every cluster's. Put on the roots of a batch, it spoils only those. */
async function confine({ db }: ScanContext, { entries }: Batch, problems: Problem[]) {
  const owners = await Promise.all(entries.map(({ name }) => readOwners(db, name)));
  const roots = owners.flat().filter(({ parent }) => !parent);
  return problems.flatMap(problem =>
    problem.owner || problem.code === 'merge-conflict' || roots.length < entries.length
      ? [problem]
      : roots.map(({ ref }) => ({ ...problem, owner: ref })),
  );
}

/** Renders one pull request for every cluster that follows its target, and stores the outcome. */
export async function renderDiff(
  context: ScanContext,
  scan: PullRequestScan,
  { id, listing }: StoredPullRequest,
): Promise<void> {
  const started = Date.now();
  const base = scan.refs.branches.get(listing.targetBranch)!;
  const budget = AbortSignal.timeout(
    Math.ceil(context.settings.schedule.git.timeout * SHARE_OF_ONE),
  );
  const batches = batchesFor(scan, listing);
  const outcomes: Awaited<ReturnType<typeof attempt>>[] = [];
  const byText = new Map<string, Problem>();
  for (const batch of batches) {
    const outcome = await attempt(context, { scan, listing, base, budget }, batch);
    const own =
      batches.length > 1 ? await confine(context, batch, outcome.problems) : outcome.problems;
    own.forEach(problem => byText.set(JSON.stringify(problem), problem));
    outcomes.push(outcome);
  }

  const problems = [...byText.values()];
  // Where its head lacks a ref, any may be that one.
  const lacksRef = problems.some(it => it.code === 'revision-missing' && it.side !== 'both');
  const names = lacksRef ? undefined : [...new Set(outcomes.flatMap(({ pinned }) => pinned))];
  const digestRefs = (refs: Refs) => digestPins(names, refs);
  const retryAt = new Date(Date.now() + (Date.now() - started) * RETRY_FACTOR).toISOString();
  const diff = {
    inputs: listing.inputs!,
    baseRevision: base,
    headRevision: listing.headRevision,
    clusters: batches.flatMap(({ entries }) => entries.map(({ name }) => name)),
    problems,
    pins: { names, digest: digestRefs(scan.refs) },
    renderedAt: new Date().toISOString(),
    ...(outcomes.some(({ failed }) => failed) && { retryAt }),
  };
  const changes = outcomes.flatMap(outcome => outcome.changes);
  const sorted = outcomes.map((outcome, at) => {
    const { merged } = batches[at].client.proposal!;
    const isCommon = ({ question }: Reading) => merged.has(addressOf(question, context.hosts));
    return Object.groupBy(outcome.readings(digestRefs), it => (isCommon(it) ? 'common' : 'own'));
  });
  const readings = {
    own: sorted.map(({ own = [] }) => own),
    common: sorted.map(({ common = [] }) => common),
  };
  await unlessOvertaken(context.db, scan.tickets[0], tx =>
    writeDiff(tx, id, diff, { changes, readings }),
  );
}
