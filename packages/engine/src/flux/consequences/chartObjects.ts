import { describeRef } from '@plumbline/model';
import { Rule } from '../../diff/consequences/Rule';
import { hookEventsOf } from '../../helm/output/documents';
import { isVersionLabel } from '../../helm/versionLabels';
import { isSame, valueAt } from '../../secrets/tracked';

/** A hook is not kept up to date. helm makes it anew at certain steps of a release. */
export const hookChange: Rule = ({ ref, before, after, differences }) => {
  // In a bump, only the hooks that do something are worth a line.
  if (before && after && differences.every(isVersionLabel) && !['Job', 'Pod'].includes(ref.kind)) {
    return [];
  }
  const events =
    hookEventsOf((after ?? before)?.object.manifest ?? null)?.join(', ') ?? 'its events';
  const message = `${describeRef(ref)} is a hook, which ${after ? 'runs' : 'no longer runs'} on ${events}`;
  return [{ code: 'hook', severity: 'info', message }];
};

/** source-controller packs a chart from Git again only when its version changes, or the spec that names it. */
export const chartNotPacked: Rule = ({ before, after, base, head }) => {
  const { ref } = (after ?? before)!.owner;
  const [was, is] = [base.get(ref), head.get(ref)];
  const [old, now] = [was?.release?.chart, is?.release?.chart];
  if (!old || !now?.waitsForVersion || old.id === now.id || old.version !== now.version) {
    return [];
  }
  const message = `The chart ${now.name} changes and its version does not, so Flux does not release that. Raise the version, or set reconcileStrategy: Revision`;
  return isSame(valueAt(was?.manifest, 'spec', 'chart'), valueAt(is?.manifest, 'spec', 'chart'))
    ? [{ code: 'chart-not-bumped', severity: 'warning', message }]
    : [];
};
