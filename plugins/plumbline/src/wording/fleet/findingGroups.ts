import { FindingSummary } from '@plumbline/backstage-plugin-common';
import { describeRef, FindingKind } from '@plumbline/model';
import { groupBy } from '../../data/groupBy';
import { Translate } from '../../translation';
import { someOf } from '../statement';

/** Findings of one kind, at one path, by the same writers. */
export type FindingGroup = {
  key: string;
  kind: FindingKind;
  path?: string;
  writers: string[];
  findings: FindingSummary[];
};

/** What rules and the API call the writer of a value that none claims. */
const UNKNOWN_WRITER = 'unknown';

/** The field managers that wrote a finding's live value. */
export function writersOf({ manager, otherManagers = [] }: FindingSummary): string[] {
  return [manager ?? UNKNOWN_WRITER, ...otherManagers].sort();
}

/** A writer as a page names it. */
export function nameWriter(t: Translate, writer: string): string {
  return writer === UNKNOWN_WRITER ? t('fleet.filters.unknownWriter') : writer;
}

/** `spec.replicas, Changed, kubectl`: tells a group from every other, for a control's label. */
export function nameGroup(t: Translate, { kind, path, writers }: FindingGroup): string {
  const what = t(`fleet.drift.kinds.${kind}`);
  return [path, what, ...writers.map(writer => nameWriter(t, writer))].filter(Boolean).join(', ');
}

/** `Changed: Deployment shop/cart, in dev and prod. Written by kubectl.` */
export function describeGroup(t: Translate, { kind, writers, findings }: FindingGroup): string {
  const some = (names: string[]) => someOf(t, [...new Set(names)]);
  const isSigned = writers.some(writer => writer !== UNKNOWN_WRITER);
  return t(isSigned ? 'fleet.drift.signedGroup' : 'fleet.drift.group', {
    kind: t(`fleet.drift.kinds.${kind}`),
    writers: some(writers),
    objects: some(findings.map(({ object }) => describeRef(object))),
    clusters: some(findings.map(({ owner }) => owner.cluster)),
  });
}

/** Groups equal findings across objects and clusters, the largest group first. */
export function groupFindings(all: FindingSummary[]): FindingGroup[] {
  const groups = groupBy(all, it => JSON.stringify([it.kind, it.path, writersOf(it)]));
  return [...groups]
    .map(([key, findings]) => {
      const [first] = findings;
      return { key, kind: first.kind, path: first.path, writers: writersOf(first), findings };
    })
    .sort((a, b) => b.findings.length - a.findings.length);
}
