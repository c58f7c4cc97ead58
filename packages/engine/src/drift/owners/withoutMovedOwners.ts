import { describeRef, ownerKey } from '@plumbline/model';
import { Gap, isGap } from '../Gap';
import { DriftReport } from '../types';
import { AppliedOwner } from './AppliedOwner';
import { LiveOwners } from './LiveOwner';

/**
 * Owners are read before their objects. One that applied something else in between would seem to have drifted, so
 * each owner with findings is read again, and its objects are unobserved if it has moved on.
 */
export async function withoutMovedOwners(
  report: DriftReport,
  owners: readonly AppliedOwner[],
  now: LiveOwners,
): Promise<DriftReport> {
  const drifted = new Set(report.findings.map(({ owner }) => ownerKey(owner)));
  const moved = new Map<string, Gap>();
  for (const { render, live } of owners.filter(it => drifted.has(ownerKey(it.render.ref)))) {
    const current = await now.readOwner(render.ref);
    if (isGap(current)) {
      moved.set(ownerKey(render.ref), current);
    } else if (current.progress !== live?.progress) {
      moved.set(ownerKey(render.ref), {
        reason: 'reconciling',
        detail: `${describeRef(render.ref)} moved on during the scan. Scan again.`,
      });
    }
  }
  return {
    ...report,
    findings: report.findings.filter(({ owner }) => !moved.has(ownerKey(owner))),
    checked: report.checked.filter(({ owner }) => !moved.has(ownerKey(owner))),
    owners: report.owners.map(it => (moved.has(ownerKey(it.ref)) ? { ...it, checked: false } : it)),
    unobserved: report.unobserved.concat(
      report.checked.flatMap(({ owner, object }) => {
        const gap = moved.get(ownerKey(owner));
        return gap ? [{ owner, object, ...gap }] : [];
      }),
    ),
  };
}
