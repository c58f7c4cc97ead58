import { Entity } from '@backstage/catalog-model';
import { ChangeSummary, Page, PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { rankChanges } from '../crossing/rankChanges';
import { readChangeDocuments } from '../database/changes';
import { isStale } from '../database/StoredPullRequest';
import { readClaims } from './claims';
import { ClusterView } from './ClusterView';
import { renderGaps } from './gaps';
import { oneByOne } from './inTurns';
import { linkChange } from './linkOrigin';
import { driftIn } from './listFindings';
import { falling, pageOf, PageQuery, rising } from './paging';
import { PendingDiffs } from './PendingDiffs';
import { pullRequestsIn, PullRequestView, pullRequestWith } from './pullRequestsIn';
import { pullRequestStates } from './pullRequestState';
import { scanProblems } from './scanState';
import { PullRequestScope } from './ViewLoader';

const HIGHLIGHTS = 3;

/** Said whether or not anything is hidden, since that would tell. */
const RESTRICTED: Problem = {
  code: 'restricted',
  severity: 'warning',
  message: 'Your permission has conditions. This pull request may change more than you may see.',
};

/** Why the list of pull requests, or what they concern, may not be whole. */
export function listGaps(view: ClusterView): Problem[] {
  const doubts = renderGaps(view).filter(({ severity }) => severity === 'error');
  const unscanned = pullRequestStates(view).flatMap(state =>
    scanProblems(view.cluster.name, 'pullRequests', state),
  );
  return [...new Map(unscanned.map(problem => [problem.message, problem])).values(), ...doubts];
}

/** Why what is stored is not the diff that merging it now would give. */
export function diffGaps({ listing, diff, status }: PullRequestView): Problem[] {
  const problem = (code: string, text: string): Problem[] => [
    { code, severity: 'error', message: `#${listing.number} ${text}` },
  ];
  if (status === 'fork') {
    return problem(
      'fork-not-rendered',
      'is from a fork. Set plumbline.pullRequests.forks to render it.',
    );
  }
  return status !== 'pending' && diff?.inputs === listing.inputs
    ? []
    : problem('diff-pending', 'has not been rendered at its latest commits yet.');
}

function commentProblems({ comment }: PullRequestView): Problem[] {
  const message = `Its comment is missing or out of date: ${comment?.failure?.cause}`;
  return comment?.failure ? [{ code: 'comment-failed', severity: 'warning', message }] : [];
}

/** `GET /pull-requests`. The newest come first. */
export async function listPullRequests(
  scope: PullRequestScope,
  query: PageQuery & { pullRequest?: string },
): Promise<Page<PullRequestSummary>> {
  const all = pullRequestsIn(scope, query.pullRequest);
  const isListed = (pull: PullRequestView) =>
    pull.concerns.length > 0 || pull.targets.some(view => !view.entity && !view.visible);
  const page = pageOf(
    all.filter(isListed),
    ({ repository, listing }) => [repository, falling(listing.number)],
    query,
    [
      ...scope.problems,
      ...scope.views.flatMap(listGaps),
      // A listed one speaks for itself. One that is left out on the word of an old diff cannot.
      ...all.filter(pull => !isListed(pull)).flatMap(diffGaps),
    ],
  );
  const drift = driftIn(scope);
  const gravityOf = await rankChanges(
    scope.db,
    drift,
    page.items.flatMap(pull => pull.changes),
  );
  const highlightsOf = (pull: PullRequestView) =>
    pull.changes.toSorted((a, b) => gravityOf(b) - gravityOf(a)).slice(0, HIGHLIGHTS);
  const documentOf = await readChangeDocuments(scope.db, page.items.flatMap(highlightsOf));
  const items = page.items.map((pull): PullRequestSummary => {
    const { number, title, url, author, draft } = pull.listing;
    return {
      id: pull.id,
      repository: pull.repository,
      number,
      title,
      url,
      author,
      draft,
      status: pull.status,
      baseRevision: pull.diff?.baseRevision,
      headRevision: pull.diff?.headRevision,
      stale: isStale(pull),
      clusters: [...new Set(pull.changes.map(({ owner }) => owner.cluster))].sort(),
      changeCount: pull.changes.length,
      otherChangeCount: pull.otherChangeCount,
      highlights: highlightsOf(pull).map(change =>
        linkChange(scope.hosts, drift.annotate(documentOf(change))),
      ),
      problems: [
        ...pull.problems,
        ...(pull.status === 'rendered' ? diffGaps(pull) : []),
        ...commentProblems(pull),
      ],
    };
  });
  return { ...page, items };
}

async function unclaimedOf(
  scope: PullRequestScope,
  { id, targets, changes }: PullRequestView,
  entities: Entity[],
) {
  const claimed = new Set(
    await oneByOne(targets, view => {
      const pending = PendingDiffs.of(scope.pulls, view);
      return readClaims(view, entities, ({ match }) => pending.partOf(id, match).changes);
    }),
  );
  return changes.filter(change => !claimed.has(change));
}

/** `GET /changes`. The gravest come first. With `unclaimedBy`, only those that none of these selects. */
export async function listChanges(
  scope: PullRequestScope,
  query: PageQuery & { pullRequest: string },
  unclaimedBy?: Entity[],
): Promise<Page<ChangeSummary>> {
  const pull = pullRequestWith(query.pullRequest, pullRequestsIn(scope, query.pullRequest));
  const drift = driftIn(scope);
  const gravityOf = await rankChanges(scope.db, drift, pull.changes);
  const page = pageOf(
    unclaimedBy ? await unclaimedOf(scope, pull, unclaimedBy) : pull.changes,
    change => [falling(gravityOf(change)), rising(change.position)],
    query,
    [
      ...scope.problems,
      ...pull.targets.flatMap(listGaps),
      ...diffGaps(pull),
      ...pull.problems,
      ...(scope.grants.read.conditions ? [RESTRICTED] : []),
    ],
  );
  const documentOf = await readChangeDocuments(scope.db, page.items);
  return {
    ...page,
    items: page.items.map(change => linkChange(scope.hosts, drift.annotate(documentOf(change)))),
  };
}
