import { toError } from '@backstage/errors';
import { DriftedObjects } from '../crossing/DriftedObjects';
import { readChanges } from '../database/changes';
import { readPullRequests, readWholeDiff, writeCommentState } from '../database/pullRequests';
import { readAtOnce } from '../database/queries';
import { commitScan, nextGeneration, ScanKey } from '../database/scans';
import { Diff, StoredPullRequest } from '../database/StoredPullRequest';
import { digestOf } from '../digestOf';
import { Forge } from '../forges/Forge';
import { Readers } from '../scans/Readers';
import { ScanContext } from '../scans/ScanContext';
import { commentedClusters } from './commentedClusters';
import { commentText, MARKER } from './commentText';

/** After this many failures in a row the cause is not one pull request's, and more tries would eat the rate limit. */
const MAX_FAILURES = 3;

/** What a round writes its comments from, beside each diff. */
type Round = {
  forge: Forge;
  /** The clusters that it may tell of. */
  shown: string[];
  drift: DriftedObjects;
  sourceOf(id: string, diff: Diff): string;
};

async function beginRound({ db, hosts, settings }: ScanContext, readers: Readers): Promise<Round> {
  const shown = commentedClusters(readers, hosts);
  const clusters = shown.filter(({ connection }) => connection).map(({ name }) => name);
  const drift = await DriftedObjects.read(db, clusters);
  const changes = Map.groupBy(
    await readChanges(db, 'cluster', clusters),
    change => change.pullRequest,
  );
  return {
    forge: hosts.forge(readers.address)!,
    shown: shown.map(({ name }) => name),
    drift,
    sourceOf(id, diff) {
      const near = (changes.get(id) ?? []).flatMap(change => drift.on(change));
      const values = near.map(finding => finding.id + finding.digest).sort();
      return digestOf(diff.inputs, diff.renderedAt, settings.appUrl, values);
    },
  };
}

/** The forge, not the database, says which comment is ours, so none is doubled after a crash or a reopening. */
async function putComment(forge: Forge, number: number, body: string, signal: AbortSignal) {
  const own = await forge.listOwnComments(number, signal);
  const comment = own.find(candidate => candidate.body.startsWith(MARKER));
  if (comment?.body.trim() !== body) {
    await forge.writeComment(number, { id: comment?.id, body }, signal);
  }
}

async function update(context: ScanContext, round: Round, pull: StoredPullRequest) {
  const { forge, shown, drift, sourceOf } = round;
  const { db, settings, signal } = context;
  const diff = await readAtOnce(db, tx => readWholeDiff(tx, pull.id));
  if (diff) {
    const changes = diff.changes.map(change => drift.annotate(change));
    const link = settings.appUrl ? `${settings.appUrl}/gitops/pull-requests/${pull.id}` : undefined;
    const body = commentText({ ...diff, changes }, { all: pull.listing.clusters, shown }, link);
    const text = digestOf(body);
    if (pull.comment?.written?.text !== text) {
      await putComment(forge, pull.listing.number, body, signal);
    }
    await writeCommentState(db, pull.id, { written: { source: sourceOf(pull.id, diff), text } });
  }
}

/** Brings the comment on each rendered pull request of a repository up to date. */
export async function commentOnPullRequests(
  context: ScanContext,
  readers: Readers,
  key: ScanKey,
): Promise<void> {
  const { db, logger, signal } = context;
  const ticket = await nextGeneration(db, key);
  const round = await beginRound(context, readers);
  const triedAt = ({ comment }: StoredPullRequest) => comment?.failure?.triedAt ?? '';
  const due = (await readPullRequests(db, 'repository', [readers.repository]))
    .filter(({ listing }) => listing.clusters.some(name => round.shown.includes(name)))
    .filter(({ listing, diff }) => diff?.headRevision === listing.headRevision)
    .filter(({ id, comment, diff }) => comment?.written?.source !== round.sourceOf(id, diff!))
    .sort((a, b) => triedAt(a).localeCompare(triedAt(b)) || b.listing.number - a.listing.number);

  let causes: string[] = [];
  for (const pull of due) {
    const { id, listing, comment } = pull;
    if (causes.length >= MAX_FAILURES) {
      const failure = { cause: `It waits, since others failed: ${causes[0]}` };
      await writeCommentState(db, id, { failure, ...comment });
      continue;
    }
    try {
      await update(context, round, pull);
      causes = [];
    } catch (error) {
      if (signal.aborted) {
        // The round stays asked for, and the next goes on from here.
        return;
      }
      const cause = toError(error).message;
      causes.push(cause);
      context.metrics.countFailure(key);
      logger.warn(`Cannot comment on ${listing.url}: ${cause}`);
      // The write may have arrived all the same, so what was written before is no longer known.
      await writeCommentState(db, id, { failure: { cause, triedAt: new Date().toISOString() } });
    }
  }
  await commitScan(db, ticket);
}
