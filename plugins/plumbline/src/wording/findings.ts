import { Acceptance, FindingSummary } from '@plumbline/backstage-plugin-common';
import { describeRef } from '@plumbline/model';
import { isInForce } from '../data/acceptances';
import { Translate } from '../translation';
import { because, listOf } from './statement';
import { ago, day, duration } from './times';

/** `Deployment shop/cart spec.replicas`: names a finding for a control's label. */
export function nameFinding({ object, path }: FindingSummary | Acceptance): string {
  return [describeRef(object), path].filter(Boolean).join(' ');
}

/** The same with its cluster, for the label of a box to tick. */
export function labelFinding(t: Translate, finding: FindingSummary | Acceptance): string {
  return t('drift.finding.label', {
    finding: nameFinding(finding),
    cluster: finding.owner.cluster,
  });
}

/** What is wrong, when the finding is about a whole object. */
export function describeWholeObject(t: Translate, { kind }: FindingSummary | Acceptance): string {
  return t(kind === 'missing' ? 'drift.finding.missing' : 'drift.finding.orphaned');
}

/** Who wrote it, and since when it is known. */
export function describeHistory(t: Translate, finding: FindingSummary): string {
  const { manager, otherManagers = [], kind, firstSeenAt } = finding;
  const seen = ago(t, firstSeenAt);
  if (manager) {
    const writers = listOf(t, [manager, ...otherManagers]);
    return t('drift.finding.written', { writers, ago: seen });
  }
  return t(kind === 'missing' ? 'drift.finding.seen' : 'drift.finding.unsigned', { ago: seen });
}

/** Whether it will stay, where that is known. */
export function describeFate(
  t: Translate,
  { reverts, suspended, interval }: FindingSummary,
): string | undefined {
  if (suspended && !reverts) {
    return t('drift.finding.staysWhileSuspended');
  }
  if (!reverts) {
    return reverts === undefined ? undefined : t('drift.finding.stays');
  }
  const wait = interval && duration(t, interval);
  return wait ? t('drift.finding.revertsWithin', { interval: wait }) : t('drift.finding.reverts');
}

/** Why a rule holds a finding back, and which preset the rule is from. */
export function describeRule(
  t: Translate,
  { reason, preset }: NonNullable<FindingSummary['rule']>,
): string {
  const lead = preset ? t('drift.finding.heldByPreset', { preset }) : t('drift.finding.heldByRule');
  return because(lead, reason);
}

/** What has become of an acceptance, in a word. */
export function standingOf(t: Translate, acceptance: Acceptance): string {
  if (isInForce(acceptance)) {
    return t('drift.acceptance.inForce');
  }
  return t(acceptance.revocation ? 'drift.acceptance.revoked' : 'drift.acceptance.expired');
}

/** Why a finding that was once accepted is open again. */
export function describeReopening(
  t: Translate,
  finding: FindingSummary,
  acceptance: Acceptance,
): string {
  return acceptance.digest === finding.digest && acceptance.expiresAt
    ? t('drift.finding.expired', { day: day(t, acceptance.expiresAt) })
    : t('drift.finding.changed');
}
