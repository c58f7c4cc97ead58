import { ChangeSummary, LinkedOrigin } from '@plumbline/backstage-plugin-common';
import {
  foldChanges,
  foldConsequences,
  FoldedChange,
  objectKey,
  ObjectRef,
} from '@plumbline/model';

/** A row of a diff, with the change that it stands for in each of its clusters. */
export type DiffRow = FoldedChange<ChangeSummary> & { twins: ChangeSummary[] };

const keyOf = (cluster: string, change: ChangeSummary) =>
  [cluster, change.action, objectKey(change.owner), objectKey(subjectOf(change))].join();

/** These tell of one cluster's drift. The change itself may be the same everywhere. */
const ABOUT_DRIFT = ['overwrites-drift', 'adopts-drift'];

const withoutDrift = (change: ChangeSummary) => ({
  ...change,
  consequences: change.consequences.filter(({ code }) => !ABOUT_DRIFT.includes(code)),
});

/** The consequences of a diff. What a removal does to drift goes without saying. */
export function consequencesOf(changes: ChangeSummary[]) {
  return foldConsequences(
    changes.map(it => (it.action === 'removed' && it.pruned ? withoutDrift(it) : it)),
  );
}

/** Folds changes for display, and keeps what it takes to link each cluster's line. */
export function diffRows(changes: ChangeSummary[]): DiffRow[] {
  const byKey = new Map(changes.map(change => [keyOf(change.owner.cluster, change), change]));
  return foldChanges(changes.map(withoutDrift)).map(row => ({
    ...row,
    twins: row.clusters.flatMap(cluster => byKey.get(keyOf(cluster, row.change)) ?? []),
  }));
}

/** The lines behind a row's object, or one of its fields. Each cluster may have a line of its own. */
export function originsOf({ twins }: DiffRow, path?: string): LinkedOrigin[] {
  const origins = twins.flatMap(
    twin => (path ? twin.fields.find(field => field.path === path) : twin)?.origin ?? [],
  );
  return [...new Map(origins.map(origin => [`${origin.file}:${origin.line}`, origin])).values()];
}

/** The object of a change, without its hash suffix when that changes, as it differs by cluster. */
export function subjectOf({ object, previousName }: ChangeSummary): ObjectRef {
  return previousName ? { ...object, name: object.name.replace(/-[^-]*$/, '') } : object;
}
