import { Entity } from '@backstage/catalog-model';
import { ChangeSummary, Page } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { rankChanges } from '../crossing/rankChanges';
import { readChangeDocuments } from '../database/changes';
import { driftIn } from '../views/findingsIn';
import { linkChange } from '../views/linkOrigin';
import { PendingDiffs } from '../views/PendingDiffs';
import { diffGaps, listGaps } from '../views/pullRequestGaps';
import { pullRequestsIn, PullRequestView, pullRequestWith } from '../views/pullRequestsIn';
import { PullRequestScope } from '../views/Scope';
import { readClaims } from './claims';
import { oneByOne } from './inTurns';
import { falling, pageOf, PageQuery, rising } from './paging';

/** Said whether or not anything is hidden, since that would tell. */
const RESTRICTED: Problem = {
  code: 'restricted',
  severity: 'warning',
  message: 'Your permission has conditions. This pull request may change more than you may see.',
};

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
