import { NotFoundError } from '@backstage/errors';
import { PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { StoredChange, StoredPullRequest } from '../database/StoredPullRequest';
import { ClusterView } from './ClusterView';
import { DiffPart } from './DiffInCluster';
import { PendingDiffs } from './PendingDiffs';
import { sourcesIn } from './pullRequestState';
import { PullRequestScope } from './Scope';

/** A pull request, as one request sees it. */
export type PullRequestView = StoredPullRequest & {
  status: PullRequestSummary['status'];
  /** The clusters that follow its target. */
  targets: ClusterView[];
  /** Those in view, the gravest first. */
  changes: StoredChange[];
  otherChangeCount: number;
  problems: Problem[];
  /** The clusters in which it changes what is in view, or may. */
  concerns: string[];
};

const CONFLICT = 'merge-conflict';

/** A conflict belongs to no owner, so no condition can be judged for the files that it names. */
const UNNAMED_CONFLICT: Problem = {
  code: CONFLICT,
  severity: 'error',
  message:
    'The merge conflicts, so the diff shows what the branch changed since it forked. Merge or rebase it.',
  side: 'head',
};

const isError = ({ severity }: Problem) => severity === 'error';

/** An error that both sides have is the branch's, unless it says that an edit could not be compared. */
export const breaksIt = (problem: Problem) =>
  isError(problem) &&
  (problem.side !== 'both' || problem.code === 'not-compared') &&
  problem.code !== CONFLICT;

const mayChangeIt = (problem: Problem) => breaksIt(problem) || problem.code === 'edit-unseen';

/** Whether its head has been rendered for a cluster. A new target, or a render that crashed, leaves one out. */
const isRenderedFor = ({ listing, diff }: StoredPullRequest, { cluster }: ClusterView) =>
  diff?.headRevision === listing.headRevision && diff.clusters.includes(cluster.name);

function statusOf(
  pull: StoredPullRequest,
  targets: ClusterView[],
  changes: StoredChange[],
  problems: Problem[],
): PullRequestView['status'] {
  const { inputs, withheld } = pull.listing;
  if (!inputs || targets.some(({ cluster }) => withheld?.includes(cluster.name))) {
    return 'fork';
  }
  if (!targets.every(view => isRenderedFor(pull, view))) {
    return 'pending';
  }
  if (problems.some(({ code }) => code === CONFLICT)) {
    return 'conflict';
  }
  // While anything does not render, an empty diff must not pass for "no changes".
  return problems.some(changes.length > 0 ? breaksIt : isError) ? 'broken' : 'rendered';
}

/** One cluster's part of a pull request, and the number of all its changes there that the caller may see. */
type Part = DiffPart & { view: ClusterView; visibleCount: number };

function viewOf(pull: StoredPullRequest, parts: Part[], scope: PullRequestScope): PullRequestView {
  const targets = parts.map(({ view }) => view);
  const visibleCount = parts.reduce((sum, part) => sum + part.visibleCount, 0);
  const changes = parts.flatMap(part => part.changes).sort((a, b) => a.position - b.position);
  const problems = [...new Set(parts.flatMap(part => part.problems))].map(problem =>
    problem.code === CONFLICT && scope.partlyHidden.has(pull.repository)
      ? UNNAMED_CONFLICT
      : problem,
  );
  const status = statusOf(pull, targets, changes, problems);
  const concerns = parts.filter(
    part =>
      !isRenderedFor(pull, part.view) || part.changes.length > 0 || part.problems.some(mayChangeIt),
  );
  return {
    ...pull,
    status,
    targets,
    changes,
    otherChangeCount: visibleCount - changes.length,
    problems,
    concerns: concerns.map(part => part.view.cluster.name),
  };
}

/** The repositories whose pull requests are listed for a cluster. `follows` says whether an owner in view reads one. */
function listedFor(view: ClusterView, { hosts, pulls }: PullRequestScope) {
  const own = {
    repository: hosts.repositoryOf(view.cluster.repository),
    state: view.states.pullRequests,
  };
  const inView = new Set([own, ...sourcesIn(view)].map(({ repository }) => repository));
  const listed = [own, ...view.sources.values()].filter(it => it.state.status !== 'unavailable');
  return [...new Set(listed.map(({ repository }) => repository))].map(repository => ({
    repository,
    view,
    pending: PendingDiffs.of(pulls, view),
    follows: inView.has(repository),
  }));
}

/** The open pull requests that target a cluster in view, or only the one with this id. */
export function pullRequestsIn(scope: PullRequestScope, id?: string): PullRequestView[] {
  const readers = Map.groupBy(
    scope.views
      .filter(view => !view.entity?.selector.optedOut)
      .flatMap(view => listedFor(view, scope)),
    ({ repository }) => repository,
  );
  return scope.pulls
    .filter(pull => id === undefined || pull.id === id)
    .flatMap(pull => {
      const parts = (readers.get(pull.repository) ?? []).flatMap(({ view, pending, follows }) => {
        const diff = pending.diffs.get(pull.id);
        if (!diff) {
          return [];
        }
        const { changes, problems } = pending.partOf(pull.id, view.entity);
        // What is pending or broken in one app's repository is no concern of the cluster's other apps.
        return follows || changes.length > 0
          ? { view, changes, problems, visibleCount: diff.changes.length }
          : [];
      });
      return parts.length > 0 ? [viewOf(pull, parts, scope)] : [];
    });
}

/** The one of these that has an id. */
export function pullRequestWith(id: string, pulls: PullRequestView[]): PullRequestView {
  const pull = pulls.find(it => it.id === id);
  if (!pull) {
    throw new NotFoundError(`No open pull request for these clusters has the id ${id}.`);
  }
  return pull;
}
