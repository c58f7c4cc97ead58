import { NotFoundError } from '@backstage/errors';
import { PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { readChanges, readPullRequests } from '../database/pullRequests';
import { StoredChange, StoredPullRequest } from '../database/StoredPullRequest';
import { ClusterView } from './ClusterView';
import { DiffInCluster, DiffPart } from './DiffInCluster';
import { sourcesIn } from './pullRequestState';
import { Scope } from './ViewLoader';

/** A pull request, as one request sees it. */
export type PullRequestView = StoredPullRequest & {
  status: PullRequestSummary['status'];
  /** The clusters that follow its target. */
  targets: ClusterView[];
  /** By the name of each, all that the caller may see of the diff. */
  diffs: Map<string, DiffInCluster>;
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

/** An error that both sides have is the branch's, and says nothing of this pull request. */
export const breaksIt = (problem: Problem) =>
  isError(problem) && problem.side !== 'both' && problem.code !== CONFLICT;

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

function problemsOf({ repository, diff }: StoredPullRequest, { partlyHidden }: Scope): Problem[] {
  return (diff?.problems ?? []).map(problem =>
    problem.code === CONFLICT && partlyHidden.has(repository) ? UNNAMED_CONFLICT : problem,
  );
}

function viewOf(pull: StoredPullRequest, whole: DiffPart, targets: ClusterView[]): PullRequestView {
  const diffs = new Map(targets.map(view => [view.cluster.name, new DiffInCluster(view, whole)]));
  const parts = targets.map(view => ({
    view,
    ...diffs.get(view.cluster.name)!.partFor(view.entity),
  }));
  const visibleCount = [...diffs.values()].reduce((sum, diff) => sum + diff.changes.length, 0);
  const changes = parts.flatMap(part => part.changes).sort((a, b) => a.position - b.position);
  const problems = [...new Set(parts.flatMap(part => part.problems))];
  const status = statusOf(pull, targets, changes, problems);
  const concerns = parts.filter(
    part =>
      !isRenderedFor(pull, part.view) || part.changes.length > 0 || part.problems.some(breaksIt),
  );
  return {
    ...pull,
    status,
    targets,
    diffs,
    changes,
    otherChangeCount: visibleCount - changes.length,
    problems,
    concerns: concerns.map(part => part.view.cluster.name),
  };
}

/** The repositories whose pull requests are listed for a cluster. `follows` says whether an owner in view reads one. */
function listedFor(view: ClusterView, { hosts }: Scope) {
  const own = {
    repository: hosts.repositoryOf(view.cluster.repository),
    state: view.states.pullRequests,
  };
  const inView = new Set([own, ...sourcesIn(view)].map(({ repository }) => repository));
  const listed = [own, ...view.sources.values()].filter(it => it.state.status !== 'unavailable');
  return [...new Set(listed.map(({ repository }) => repository))].map(repository => ({
    repository,
    view,
    follows: inView.has(repository),
  }));
}

/** The open pull requests that target a cluster in view, or only the one with this id. */
export async function pullRequestsIn(scope: Scope, id?: string): Promise<PullRequestView[]> {
  const { db, views } = scope;
  const readers = Map.groupBy(
    views.filter(view => !view.entity?.selector.optedOut).flatMap(view => listedFor(view, scope)),
    ({ repository }) => repository,
  );
  const pulls = await readPullRequests(db, [...readers.keys()]);
  const changes = Map.groupBy(
    await readChanges(
      db,
      views.map(view => view.cluster.name),
    ),
    change => change.pullRequest,
  );
  return pulls
    .filter(pull => id === undefined || pull.id === id)
    .flatMap(pull => {
      const whole = { changes: changes.get(pull.id) ?? [], problems: problemsOf(pull, scope) };
      // What is pending or broken in one app's repository is no concern of the cluster's other apps.
      const changesIt = (view: ClusterView) =>
        new DiffInCluster(view, whole).partFor(view.entity).changes.length > 0;
      const targets = (readers.get(pull.repository) ?? [])
        .filter(({ view }) => pull.listing.clusters.includes(view.cluster.name))
        .filter(({ view, follows }) => follows || changesIt(view))
        .map(({ view }) => view);
      return targets.length > 0 ? [viewOf(pull, whole, targets)] : [];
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
