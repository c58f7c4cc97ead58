import { PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { Translate } from '../translation';
import { isBreakage, isInherited, isMended, nameOwners } from './blame';
import { nameOwner } from './names';
import { describeProblem, isUnseenEdit } from './problems';
import { Statement, unknown } from './statement';

const SLIPS = [
  'undefined-variable',
  'label-not-text',
  'matches-nothing',
  'content-dropped',
  'values-unused',
];

/** Only an error that the head alone has is the pull request's own doing. */
function describeBreakage(t: Translate, errors: Problem[]): Statement {
  const own = errors.find(isBreakage);
  if (own) {
    const cause = describeProblem(own);
    const names = nameOwners(
      t,
      errors.filter(it => isBreakage(it) && it.owner),
    );
    return {
      tone: 'danger',
      text: names
        ? t('changes.doubt.breaksOwner', { names, cause })
        : t('changes.doubt.breaks', { cause }),
    };
  }
  if (errors.length > 0 && errors.every(isMended)) {
    return unknown(t('changes.doubt.mends', { names: nameOwners(t, errors) }));
  }
  const uncompared = errors.find(it => it.owner && it.side && !isMended(it));
  if (uncompared) {
    return {
      // What only the head cannot fetch may be a typo.
      tone: uncompared.side === 'head' ? 'warning' : 'unknown',
      text: t('changes.doubt.uncompared', {
        names: nameOwners(t, [uncompared]),
        cause: describeProblem(uncompared),
      }),
    };
  }
  return unknown(
    errors.length > 0
      ? t('changes.doubt.notRenderedBecause', { cause: describeProblem(errors[0]) })
      : t('changes.doubt.notRendered'),
  );
}

/** Trouble that is not the head's own is only named. The diff tells it in full. */
function describeGap(t: Translate, errors: Problem[]): Statement {
  const error = errors.find(({ side }) => side === 'head') ?? errors[0];
  return unknown(
    error.owner && error.side !== 'head'
      ? t('changes.doubt.partlyKnown', { name: nameOwner(error.owner) })
      : t('changes.doubt.partlyRendered', { cause: describeProblem(error) }),
  );
}

/** The first likely typo that the pull request brings in. */
function describeSlips(problems: Problem[]): Statement[] {
  const slip = problems.find(({ side, code }) => side === 'head' && SLIPS.includes(code));
  return slip ? [{ tone: 'warning', text: describeProblem(slip) }] : [];
}

function describeStatus(
  t: Translate,
  { status, problems, highlights }: PullRequestSummary,
  ofEntity: boolean,
): Statement[] {
  const errors = problems.filter(
    p => p.severity === 'error' && p.code !== 'diff-pending' && !isInherited(p),
  );
  switch (status) {
    case 'rendered':
      if (errors.length > 0) {
        return [describeGap(t, errors)];
      }
      if (problems.some(isUnseenEdit)) {
        const names = nameOwners(t, problems.filter(isUnseenEdit));
        return [...describeSlips(problems), unknown(t('changes.doubt.unseen', { names }))];
      }
      // An entity's list holds one without changes only because they are not known.
      return highlights.length > 0 || !ofEntity
        ? describeSlips(problems)
        : [unknown(t('changes.doubt.perhaps'))];
    case 'broken':
      return errors.length === 0 && problems.some(isInherited)
        ? [unknown(t('changes.doubt.noneThatRenders'))]
        : [describeBreakage(t, errors)];
    case 'conflict': {
      const key = highlights.length > 0 ? 'conflictWithChanges' : 'conflict';
      return [{ tone: 'warning', text: t(`changes.doubt.${key}`) }];
    }
    case 'fork':
      return [unknown(t('changes.doubt.fork'))];
    default:
      return [unknown(t('changes.doubt.pending'))];
  }
}

/** Why a pull request's diff may not be what merging it does. What its target lacks anyway is left to the list. */
export function describeDoubts(
  t: Translate,
  pullRequest: PullRequestSummary,
  { ofEntity = true } = {},
): Statement[] {
  const moved = unknown(t('changes.doubt.stale'));
  if (!pullRequest.stale) {
    return describeStatus(t, pullRequest, ofEntity);
  }
  return pullRequest.status === 'pending'
    ? [moved]
    : [moved, ...describeStatus(t, pullRequest, ofEntity)];
}
