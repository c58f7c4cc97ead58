import { EntitySummary, OwnerSummary } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { Translate } from '../translation';
import { describeLeftOut } from './clusters';
import { isSameOwner } from './names';
import { fluxState } from './owners';
import { isAboutPart, untold } from './problems';
import { distinct, Statement, weightOf } from './statement';

const MOST_LOST = 2;

/** An entity within a roll-up, with what there is to say of it. */
export type JudgedPart = EntitySummary & {
  /** What keeps it from being matched, rendered or applied. */
  troubles: Statement[];
  drift: Statement[];
};

function troublesOf(t: Translate, part: EntitySummary, owners: OwnerSummary[]): Statement[] {
  const matches: Record<EntitySummary['status'], Statement[]> = {
    matched: [],
    new: [{ tone: 'plain', text: t('card.parts.new') }],
    ambiguous: [{ tone: 'warning', text: t('card.parts.ambiguous') }],
    'bad-annotation': [{ tone: 'danger', text: t('card.parts.badAnnotation') }],
  };
  const render: Statement[] =
    part.counts.failedOwners > 0 ? [{ tone: 'danger', text: t('card.parts.failed') }] : [];
  const unrendered = owners
    .filter(({ status }) => status === 'external')
    .map((): Statement => ({ tone: 'unknown', text: t('card.parts.notRendered') }));
  const states = owners
    .flatMap(owner => fluxState(t, owner) ?? [])
    .filter(state => weightOf(state) > 0);
  return [...matches[part.status], ...render, ...distinct([...unrendered, ...states])];
}

/** Never green: a part's counts do not tell of accepted drift, or of a repository that cannot be read. */
function driftOf(
  t: Translate,
  { status, counts }: EntitySummary,
  owners: OwnerSummary[],
): Statement[] {
  const { openFindings, uncheckedObjects, unexpandedCharts, failedOwners } = counts;
  const said: Statement[] = [];
  if (openFindings > 0) {
    said.push({ tone: 'warning', text: t('drift.verdict.drifted', { count: openFindings }) });
  }
  if (uncheckedObjects > 0) {
    said.push({ tone: 'unknown', text: t('card.parts.unchecked', { count: uncheckedObjects }) });
  }
  if (unexpandedCharts > 0) {
    said.push({ tone: 'unknown', text: t('card.parts.charts') });
  }
  if (said.length > 0 || status === 'new') {
    return said;
  }
  const isRendered = failedOwners === 0 && owners.every(owner => owner.status !== 'external');
  return status === 'matched' && isRendered
    ? [{ tone: 'plain', text: t('drift.verdict.noneOpen') }]
    : [{ tone: 'unknown', text: t('drift.verdict.notChecked') }];
}

/** The parts of a roll-up, the one that most needs a look first. Among equals, those with pull requests lead. */
export function judgeParts(
  t: Translate,
  parts: EntitySummary[],
  owners: OwnerSummary[],
): JudgedPart[] {
  const gravityOf = ({ troubles, drift }: JudgedPart) =>
    Math.max(0, ...[...troubles, ...drift].map(weightOf));
  return parts
    .map(part => {
      const own = owners.filter(owner => part.owners.some(ref => isSameOwner(ref, owner.ref)));
      return { ...part, troubles: troublesOf(t, part, own), drift: driftOf(t, part, own) };
    })
    .sort(
      (a, b) =>
        gravityOf(b) - gravityOf(a) ||
        b.counts.openFindings - a.counts.openFindings ||
        b.counts.pullRequests - a.counts.pullRequests ||
        a.ref.localeCompare(b.ref),
    );
}

/** Why the roll-up lacks some parts: their match is in doubt, or they may be in what did not render. */
export function describeLostParts(t: Translate, problems: Problem[]): Statement[] {
  const notes = untold(problems.filter(isAboutPart), []).map(note => ({
    ...note,
    text: note.text.replace(/^component:default\//, ''),
  }));
  const count = notes.length - MOST_LOST;
  return count > 0
    ? [...notes.slice(0, MOST_LOST), { tone: 'unknown', text: t('card.andMore', { count }) }]
    : notes;
}

/** `9 more, 1 with drift`: the parts that the card has no room for. */
export function describeOtherParts(t: Translate, parts: JudgedPart[]): string {
  return describeLeftOut(t, parts, {
    drifted: part => part.counts.openFindings > 0,
    unsure: part => part.drift.some(({ tone }) => tone === 'unknown'),
    troubled: part => part.troubles.some(trouble => weightOf(trouble) > 0),
    pending: part => part.counts.pullRequests > 0,
  });
}
