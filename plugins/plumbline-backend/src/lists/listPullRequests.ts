import { Page, PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { rankChanges } from '../crossing/rankChanges';
import { readChangeDocuments } from '../database/changes';
import { isStale } from '../database/StoredPullRequest';
import { driftIn } from '../views/findingsIn';
import { linkChange } from '../views/linkOrigin';
import { diffGaps, listGaps } from '../views/pullRequestGaps';
import { pullRequestsIn, PullRequestView } from '../views/pullRequestsIn';
import { PullRequestScope } from '../views/Scope';
import { falling, pageOf, PageQuery } from './paging';

const HIGHLIGHTS = 3;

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
