import {
  ClusterSummary,
  EntitySummary,
  PullRequestSummary,
} from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { Translate } from '../translation';
import { isSameOwner, nameOwner } from './names';
import { describeProblem, isBlindSpot } from './problems';
import { someOf, Statement } from './statement';

/** Whether the target has an error with or without the pull request. */
export function isInherited({ severity, side, code }: Problem): boolean {
  return severity === 'error' && side === 'both' && code !== 'not-compared';
}

/** Whether only the target has an error. */
export function isMended(problem: Problem): boolean {
  return problem.severity === 'error' && problem.side === 'base' && !isBlindSpot(problem);
}

/** Whether an error in a render is the pull request's own doing. */
export function isBreakage(problem: Problem): boolean {
  const { severity, side, code } = problem;
  return (
    severity === 'error' && side === 'head' && code !== 'merge-conflict' && !isBlindSpot(problem)
  );
}

/** Whether a problem is, or repeats, an error that the pull request's target has. */
export function isOfTarget({ message }: Problem, { problems }: PullRequestSummary): boolean {
  const twins = problems.filter(it => it.message === message);
  return twins.length > 0 && twins.every(it => isInherited(it) || isMended(it));
}

/** Whether it changes nothing in what renders, and what does not render is none of its doing. */
export function onlyInherits({ stale, changeCount, problems }: PullRequestSummary): boolean {
  const errors = problems.filter(({ severity }) => severity === 'error');
  return !stale && changeCount === 0 && errors.length > 0 && errors.every(isInherited);
}

/** `shop/cart in prod`, for each owner of these problems. A problem without one stands for itself. */
export function nameOwners(t: Translate, problems: Problem[]): string {
  const names = problems.map(({ owner, ...problem }) =>
    owner
      ? t('changes.doubt.owner', { name: nameOwner(owner), cluster: owner.cluster })
      : describeProblem(problem).replace(/\.$/, ''),
  );
  return someOf(t, [...new Set(names)]);
}

/** What the targets of these pull requests fail to render anyway, once for them all. */
export function describeInherited(
  t: Translate,
  pullRequests: PullRequestSummary[],
  clusters: ClusterSummary[] = [],
): Statement[] {
  const errors = pullRequests.flatMap(({ problems }) =>
    // What fails below a parent that the pull request breaks is reported of the target alone.
    problems.filter(it => isInherited(it) || (isMended(it) && problems.some(isBreakage))),
  );
  if (errors.length === 0) {
    return [];
  }
  const branches = new Set(
    errors.map(({ owner }) => clusters.find(({ name }) => name === owner?.cluster)?.branch),
  );
  const branch = (branches.size === 1 && [...branches][0]) || t('changes.doubt.unnamedTarget');
  return [
    {
      tone: 'unknown',
      text: t('changes.doubt.inherited', { branch, names: nameOwners(t, errors) }),
    },
  ];
}

/** Why a pull request reaches an entity none of whose objects it is known to change. */
export function effectOnRender(
  { problems }: PullRequestSummary,
  { owners }: EntitySummary,
): 'breaks' | 'mends' | 'uncompared' {
  const own = problems.filter(({ owner }) => owner && owners.some(it => isSameOwner(it, owner)));
  if (!problems.some(isBreakage)) {
    return own.some(isMended) ? 'mends' : 'uncompared';
  }
  // Without an error of its own, it is below a parent that breaks.
  return own.some(isBreakage) || !own.some(({ side }) => side === 'base') ? 'breaks' : 'uncompared';
}
