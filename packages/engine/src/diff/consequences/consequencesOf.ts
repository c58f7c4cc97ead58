import { bySeverity, Consequence, describeRef } from '@plumbline/model';
import { chartNotPacked, hookChange } from '../../flux/consequences/chartObjects';
import { dependencies } from '../../flux/consequences/dependencies';
import { chartChange, helmReinstall } from '../../flux/consequences/helmReleases';
import {
  pinnedSource,
  redirectedSource,
  suspensionChange,
} from '../../flux/consequences/reconciliation';
import { imageChanges } from './imageChanges';
import { immutableFields } from './immutableFields';
import { missingNamespace } from './missingNamespace';
import { rbacWidening } from './rbacWidening';
import { move, removal } from './removal';
import { restart, stop } from './restart';
import { ChangedObject, Rule } from './Rule';
import { suspendedOwner, twoOwners } from './ownership';

/** These hold whether or not the new version reaches the cluster. */
const OF_THE_OWNER: Rule[] = [removal, move, suspendedOwner, pinnedSource, chartNotPacked];

const OF_A_HOOK: Rule[] = [hookChange, suspendedOwner, chartNotPacked, rbacWidening, imageChanges];

const OF_THE_APPLY: Rule[] = [
  missingNamespace,
  immutableFields,
  helmReinstall,
  twoOwners,
  dependencies,
  rbacWidening,
  suspensionChange,
  redirectedSource,
  imageChanges,
  chartChange,
  restart,
  stop,
];

/** What the cluster does about one change, the gravest first. */
export function consequencesOf(changed: ChangedObject): Consequence[] {
  if ((changed.after ?? changed.before)?.object.role === 'hook') {
    return OF_A_HOOK.flatMap(rule => rule(changed)).sort(bySeverity);
  }
  const skipped = notApplied(changed);
  const rules = skipped.length > 0 ? OF_THE_OWNER : [...OF_THE_OWNER, ...OF_THE_APPLY];
  return [...rules.flatMap(rule => rule(changed)), ...skipped].sort(bySeverity);
}

function notApplied({ ref, before, after }: ChangedObject): Consequence[] {
  const applies = after?.owner.applies(after.object);
  const exists = before?.object.ref.name === ref.name;
  if (applies !== 'never' && !(applies === 'once' && exists)) {
    return [];
  }
  const why = applies === 'once' ? 'is only ever created' : 'is marked to be left alone';
  // Whether Create also updates depends on the version of Flux, and on how the release was installed.
  const message =
    after?.object.role === 'crd'
      ? `What changes in the crds folder of ${describeRef(after.owner.ref)} may not reach the cluster. Set spec.upgrade.crds: CreateReplace`
      : `${describeRef(ref)} ${why}, so this does not reach the cluster`;
  return [{ code: 'not-applied', severity: 'warning', message }];
}
