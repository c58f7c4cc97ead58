import { OwnerSummary } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { Translate } from '../translation';
import { nameOwner } from './names';
import { describeProblem, isNotAtHand } from './problems';
import { because, distinct, Statement, unknown } from './statement';

/**
 * `shop/cart does not render`, for a cause that repeats why one of these owners failed. A page tells that in full
 * once, with the owner. Any other cause stays as it is.
 */
export function briefCause(t: Translate, cause: string, owners: OwnerSummary[]): string {
  const failed = owners.find(
    ({ status, problems }) =>
      status === 'failed' &&
      problems.some(p => p.severity === 'error' && cause.includes(p.message.replace(/\.$/, ''))),
  );
  return failed ? t('common.owner.doesNotRender', { name: nameOwner(failed.ref) }) : cause;
}

/** What a diff lacks for want of charts. */
export function describeLackingCharts(t: Translate, problems: Problem[]): Statement[] {
  const lacking = problems.filter(it => it.owner?.kind === 'HelmRelease' && isNotAtHand(it));
  return distinct(
    lacking.map(({ message }) =>
      unknown(t('common.owner.chartNotExpanded', { cause: message.replace(/\.$/, '') })),
    ),
  );
}

/** What is amiss with an owner in Git. */
export function describeRender(t: Translate, { ref, status, problems }: OwnerSummary): Statement[] {
  const name = nameOwner(ref);
  if (status === 'external') {
    const cause = problems[0] ? describeProblem(problems[0]) : t('common.owner.noSource');
    const text =
      ref.kind === 'HelmRelease'
        ? t('common.owner.chartNotExpanded', { cause: cause.replace(/\.$/, '') })
        : because(t('common.owner.notRendered', { name }), cause);
    return [{ tone: 'unknown', text }];
  }
  const [error] = problems.filter(problem => problem.severity === 'error').map(describeProblem);
  if (status === 'failed') {
    return [{ tone: 'danger', text: because(t('common.owner.cannotRender', { name }), error) }];
  }
  return error
    ? [{ tone: 'danger', text: because(t('common.owner.cannotFullyRender', { name }), error) }]
    : [];
}
