import { DriftResult, Finding, standingOf } from '@plumbline/model';
import { Holds } from './readHolds';

/** Parts the open findings from those held back. One that has come back at another value carries the value that was last accepted. */
export function holdBack(
  all: readonly Finding[],
  { acceptances, ruleSets }: Holds,
  now: Date,
): Pick<DriftResult, 'findings' | 'accepted' | 'held'> {
  const history = acceptances.map(entry => ({ ...entry, findingId: entry.id }));
  const byFinding = Map.groupBy(history, ({ id }) => id);
  const parts: ReturnType<typeof holdBack> = { findings: [], accepted: [], held: [] };
  for (const finding of all) {
    const { state, baseline } = standingOf(finding, byFinding.get(finding.id) ?? [], now);
    const rule = ruleSets.map(rules => rules.holding(finding)).find(Boolean);
    if (state === 'accepted') {
      parts.accepted.push(finding);
    } else if (rule) {
      parts.held.push({ ...finding, rule });
    } else {
      parts.findings.push(baseline === undefined ? finding : { ...finding, baseline });
    }
  }
  return parts;
}
