import { Problem } from '@plumbline/model';
import { ClusterView } from './ClusterView';
import { renderGaps } from './gaps';
import { PullRequestView } from './pullRequestsIn';
import { pullRequestStates } from './pullRequestState';
import { scanProblems } from './scanState';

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
