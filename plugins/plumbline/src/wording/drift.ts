import { FindingState, ObjectSummary } from '@plumbline/backstage-plugin-common';
import { isRendered, objectsToCheck } from '../data/coverage';
import { ClusterView } from '../data/EntityView';
import { isCurrent } from '../data/scans';
import { Translate } from '../translation';
import { nameOwner } from './names';
import { untold } from './problems';
import { briefCause, describeRender } from './renders';
import { describeOutage } from './scans';
import { because, distinct, Statement, unknown } from './statement';

/** A cluster's drift in a few words, and what qualifies them. */
type DriftVerdict = { headline: Statement; notes: Statement[] };

/** How many findings there are. The list is read after the counts, so it may know more. */
export function tally({ counts, findings }: ClusterView): Record<FindingState, number> {
  const listed = (state: string) => findings.items.filter(item => item.state === state).length;
  return {
    open: Math.max(counts.openFindings, listed('open')),
    accepted: Math.max(counts.acceptedFindings, listed('accepted')),
    held: Math.max(counts.heldFindings, listed('held')),
  };
}

/** `Open 2`. Where nothing was checked, a zero is left out. */
export function nameState(
  t: Translate,
  state: FindingState,
  count: number,
  unchecked: boolean,
): string {
  return unchecked && count === 0 ? t(`drift.${state}.name`) : t(`drift.${state}.title`, { count });
}

/** What is amiss with the drift scan of a cluster as a whole. */
function describeDriftScan(t: Translate, { name, drift }: ClusterView): Statement[] {
  if (drift.status === 'unavailable') {
    return [unknown(because(t('drift.gap.all'), drift.cause ?? t('drift.gap.noConnection')))];
  }
  if (drift.status === 'never') {
    return [unknown(t('drift.gap.never'))];
  }
  return describeOutage(t, drift, name);
}

function describeUnchecked(t: Translate, cluster: ClusterView): Statement[] {
  const { counts, objects, owners } = cluster;
  const total = objectsToCheck(cluster);
  const unchecked = total - counts.checkedObjects;
  if (unchecked === 0) {
    return [];
  }
  const causesOf = ({ owner, unobserved }: ObjectSummary) => {
    if (unobserved?.reason === 'remote-cluster') {
      return t('drift.gap.remote', { owner: nameOwner(owner) });
    }
    return unobserved ? briefCause(t, unobserved.detail.replace(/\.$/, ''), owners) : [];
  };
  const lead =
    unchecked === total
      ? t('drift.gap.all')
      : t('drift.gap.some', { unchecked: String(unchecked), count: total });
  const [cause, ...others] = new Set(objects.flatMap(causesOf));
  if (others.length > 0) {
    return [unknown(because(lead, t('drift.gap.otherCauses', { cause, count: others.length })))];
  }
  // The objects that could not be observed may be among those that were not loaded.
  const otherwise = counts.unobservedObjects === 0 ? t('drift.gap.notApplied') : undefined;
  return [unknown(because(lead, cause ?? otherwise))];
}

/** Without its chart a HelmRelease is compared, but nothing that it makes. */
function describeCharts(t: Translate, { owners }: ClusterView): Statement[] {
  const lacking = owners.filter(it => it.ref.kind === 'HelmRelease' && it.status === 'external');
  const [first, ...others] = distinct(lacking.flatMap(owner => describeRender(t, owner)));
  if (others.length === 0) {
    return first ? [first] : [];
  }
  return [first, unknown(t('drift.gap.otherCharts', { count: lacking.length - 1 }))];
}

function areAllObjectsKnown({ git, counts, owners }: ClusterView): boolean {
  return (
    isCurrent(git) &&
    counts.failedOwners + counts.unexpandedCharts === 0 &&
    owners.every(isRendered)
  );
}

function headlineOf(t: Translate, cluster: ClusterView, hasGaps: boolean): Statement {
  const { open, accepted, held } = tally(cluster);
  const { drift, counts, restricted } = cluster;
  const andAccepted = accepted > 0 ? `, ${t('drift.verdict.accepted', { count: accepted })}` : '';
  if (open > 0) {
    return { tone: 'warning', text: t('drift.verdict.drifted', { count: open }) + andAccepted };
  }
  if (drift.status === 'failed' || drift.stale) {
    return unknown(t('drift.verdict.unknown'));
  }
  if (!isCurrent(drift) || counts.checkedObjects === 0) {
    return unknown(t('drift.verdict.notChecked'));
  }
  if (hasGaps) {
    return unknown(t('drift.verdict.partlyChecked') + andAccepted);
  }
  if (accepted + held > 0) {
    const andHeld = held > 0 ? `, ${t('drift.verdict.held', { count: held })}` : '';
    return { tone: 'plain', text: t('drift.verdict.noneOpen') + andAccepted + andHeld };
  }
  const count = counts.checkedObjects;
  return restricted
    ? { tone: 'plain', text: t('drift.verdict.cleanWhereVisible', { count }) }
    : { tone: 'clean', text: t('drift.verdict.clean', { count }) };
}

/** Judges an entity's drift in one cluster. Any gap in what was seen keeps it from being clean. */
export function judgeDrift(t: Translate, cluster: ClusterView): DriftVerdict {
  const { drift, findings, counts } = cluster;
  const gaps = isCurrent(drift) ? describeUnchecked(t, cluster) : describeDriftScan(t, cluster);
  if (gaps.length === 0 && !findings.complete) {
    const errors = findings.problems.filter(problem => problem.severity === 'error');
    gaps.push(...(errors.length ? untold(errors, []) : [unknown(t('drift.gap.incomplete'))]));
  }
  gaps.push(...describeCharts(t, cluster));
  const footnotes: Statement[] =
    counts.uncheckedValues > 0
      ? [{ tone: 'plain', text: t('drift.gap.values', { count: counts.uncheckedValues }) }]
      : [];
  return {
    headline: headlineOf(t, cluster, gaps.length > 0 || !areAllObjectsKnown(cluster)),
    notes: [...gaps, ...footnotes],
  };
}
