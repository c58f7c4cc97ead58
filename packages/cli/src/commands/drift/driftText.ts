import type { DriftReport } from '@plumbline/engine/drift';
import {
  count,
  describeOwner,
  describeProblem,
  describeValue,
  diffText,
  lines,
} from '@plumbline/engine/report';
import {
  describeRef,
  DiffResult,
  DriftResult,
  Finding,
  ownerKey,
  Unobserved,
} from '@plumbline/model';

const NAMED_OBJECTS = 5;

/** Drift for people: open findings by owner, then what is held back, what could not be seen, and what is to come. */
export function driftText(result: DriftResult, report: DriftReport): string {
  if (report.clusterFailure !== undefined) {
    return lines(['Drift not checked: the cluster cannot be read.']);
  }
  const byOwner = Map.groupBy(result.findings, ({ owner }) => ownerKey(owner));
  const open = report.owners.flatMap(({ ref, live }) => {
    const findings = byOwner.get(ownerKey(ref)) ?? [];
    const state = live && live.state !== 'ready' ? ` is ${live.state}` : '';
    const heading = `${describeOwner(ref)}${state}${live?.message ? `: ${live.message}` : ''}`;
    return findings.length > 0 || state ? [heading, ...findings.flatMap(findingLines), ''] : [];
  });
  const accepted = result.accepted.map(finding => `  ${headline(finding)}`);
  const held = [...Map.groupBy(result.held, ({ rule }) => rule.reason)].flatMap(([reason, all]) => [
    `Held by a rule: ${reason}`,
    ...all.map(finding => `  ${headline(finding)}`),
    '',
  ]);
  return lines([
    ...open,
    ...(accepted.length > 0 ? ['Accepted', ...accepted, ''] : []),
    ...held,
    ...[...Map.groupBy(result.unobserved, ({ detail }) => detail)].flatMap(unobservedLines),
    ...unappliedLines(result.unapplied),
    summary(result, report),
  ]);
}

function headline({ kind, object, path }: Finding): string {
  return [kind.padEnd('undeclared'.length), describeRef(object), path].filter(Boolean).join('  ');
}

function findingLines(finding: Finding): string[] {
  const { kind, path, declared, live, baseline, manager, scaledBy, reverts, undo, origin } =
    finding;
  const values = [
    `Git: ${describeValue(declared)}`,
    `live: ${describeValue(live)}`,
    ...(baseline === undefined ? [] : [`accepted: ${describeValue(baseline)}`]),
  ];
  const verb = kind === 'orphaned' ? 'delete' : 'revert';
  const notes = [
    manager && `Written by ${[manager, ...(finding.otherManagers ?? [])].join(' and ')}.`,
    scaledBy && `Scaled by ${describeRef(scaledBy)}.`,
    `Flux ${reverts ? 'will' : 'will not'} ${verb} this.`,
    origin && `(${origin.file}:${origin.line})`,
  ];
  return [
    `  ${headline(finding)}`,
    ...(path ? [`      ${values.join('  ')}`] : []),
    `      ${notes.filter(Boolean).join(' ')}`,
    ...(undo ? [`      Undo: ${undo}`] : []),
  ];
}

function unobservedLines([detail, group]: [string, Unobserved[]]): string[] {
  const names = group.slice(0, NAMED_OBJECTS).map(({ object }) => `  ${describeRef(object)}`);
  const more = group.length > NAMED_OBJECTS ? [`  and ${group.length - NAMED_OBJECTS} more`] : [];
  return [`${count(group.length, 'object')} not checked. ${detail}`, ...names, ...more, ''];
}

function unappliedLines(diff: DiffResult | undefined): string[] {
  if (!diff || (diff.complete && diff.changes.length === 0)) {
    return [];
  }
  const errors = diff.problems.filter(({ severity }) => severity === 'error').map(describeProblem);
  const body = (lines(errors) + diffText(diff)).split('\n');
  return ['Merged, and not yet applied', ...body.map(line => line && `  ${line}`)];
}

function summary(result: DriftResult, report: DriftReport): string {
  const { findings, accepted, held, complete } = result;
  const uncheckedValues = report.checked.reduce((sum, it) => sum + it.uncheckedValues, 0);
  const uncheckedOwners = report.owners.filter(({ checked }) => !checked).length;
  const none = accepted.length + held.length > 0 ? 'No open findings' : 'No drift';
  const found = findings.length > 0 ? count(findings.length, 'finding') : none;
  return [
    !complete && 'Incomplete.',
    `${found} in ${count(report.checked.length, 'checked object')}.`,
    accepted.length > 0 && `${accepted.length} accepted.`,
    held.length > 0 && `${held.length} held by rules.`,
    uncheckedOwners > 0 && `${count(uncheckedOwners, 'owner')} not checked.`,
    uncheckedValues > 0 && `${count(uncheckedValues, 'value')} not checked.`,
  ]
    .filter(Boolean)
    .join(' ');
}
