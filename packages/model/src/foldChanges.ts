import { bySeverity, Consequence, gravityOf } from './consequences';
import { stringifyJson } from './json';
import { ObjectRef, objectKey, ownerKey } from './refs';
import { Change, FieldChange } from './results';

/** One row of a diff as people read it. */
export type FoldedChange<C extends Change = Change> = {
  /** As the first of the clusters has it, without the fields in which only a hash suffix changes. */
  change: C;
  /** Every cluster in which the change is the same. */
  clusters: string[];
  /** For a generated object: those whose references follow its new name. */
  followers: ObjectRef[];
  /** In the one row that stands for a chart's new version: the objects whose labels tell it. Its object is the release. */
  relabelled?: ObjectRef[];
};

/** A consequence, with every cluster in which it holds. */
export type FoldedConsequence = Consequence & { clusters: string[] };

/**
 * Shortens a diff for display, the gravest change first. References fold into the generated object that they follow,
 * if that is among `changes`, a chart's version labels into one row, and equal changes fold across clusters.
 */
export function foldChanges<C extends Change>(changes: readonly C[]): FoldedChange<C>[] {
  const rows = new Map<string, FoldedChange<C>>();
  for (const row of foldVersionLabels(foldReferences(changes))) {
    const key = likeness(row);
    const twin = rows.get(key);
    if (twin) {
      twin.clusters.push(...row.clusters);
    } else {
      rows.set(key, row);
    }
  }
  return [...rows.values()].sort((a, b) => gravityOf(b.change) - gravityOf(a.change));
}

/** The consequences of some changes, each once, the gravest first. */
export function foldConsequences(changes: readonly Change[]): FoldedConsequence[] {
  const folded = new Map<string, FoldedConsequence>();
  for (const { owner, consequences } of changes) {
    for (const consequence of consequences) {
      const key = stringifyJson([consequence.code, consequence.severity, consequence.message]);
      const clusters = new Set(folded.get(key)?.clusters).add(owner.cluster);
      folded.set(key, { ...consequence, clusters: [...clusters] });
    }
  }
  return [...folded.values()].sort(bySeverity);
}

function foldReferences<C extends Change>(changes: readonly C[]): FoldedChange<C>[] {
  const rows = changes.map(change => ({
    change,
    clusters: [change.owner.cluster],
    followers: [] as ObjectRef[],
  }));
  const keyOf = ({ owner }: Change, object: ObjectRef) => ownerKey(owner) + objectKey(object);
  const byObject = new Map(rows.map(row => [keyOf(row.change, row.change.object), row]));
  const absorbed = new Set<FoldedChange<C>>();
  for (const row of rows) {
    const { change } = row;
    const leadersOf = ({ follows = [] }: FieldChange) => {
      const found = follows.flatMap(object => byObject.get(keyOf(change, object)) ?? []);
      return found.length === follows.length ? found : [];
    };
    const isOwnSuffix = ({ path }: FieldChange) =>
      path === 'metadata.name' && (change.previousName || change.object.name.endsWith('?'));
    const leaders = new Set(change.fields.flatMap(leadersOf));
    const fields = change.fields.filter(field => !leadersOf(field).length && !isOwnSuffix(field));
    row.change = { ...row.change, fields };
    const isAbsorbed = leaders.size > 0 && fields.length === 0 && change.action === 'modified';
    for (const leader of leaders) {
      leader.followers.push(change.object);
      if (isAbsorbed) {
        leader.change = withConsequences(leader.change, change.consequences);
        absorbed.add(row);
      }
    }
  }
  return rows.filter(row => !absorbed.has(row));
}

function foldVersionLabels<C extends Change>(rows: FoldedChange<C>[]): FoldedChange<C>[] {
  const summaries = new Map<string, FoldedChange<C> & { relabelled: ObjectRef[] }>();
  return rows.flatMap(row => {
    const { change } = row;
    const label = change.fields.find(({ versionLabel }) => versionLabel);
    if (!label) {
      return row;
    }
    const earlier = summaries.get(ownerKey(change.owner));
    const summary = earlier ?? summaryOf(row, label);
    summaries.set(ownerKey(change.owner), summary);
    summary.relabelled.push(change.object);
    const fields = change.fields.filter(({ versionLabel }) => !versionLabel);
    const isAbsorbed = fields.length === 0 && change.action === 'modified';
    if (isAbsorbed) {
      summary.change = withConsequences(summary.change, change.consequences);
    }
    const rest = { ...row, change: { ...change, fields } };
    return [...(earlier ? [] : [summary]), ...(isAbsorbed ? [] : [rest])];
  });
}

function summaryOf<C extends Change>(
  { change, clusters }: FoldedChange<C>,
  { origin }: FieldChange,
) {
  const { cluster: _, ...object } = change.owner;
  const own = { object, origin, action: 'modified', previousOwner: undefined };
  return {
    change: { ...change, ...own, fields: [], consequences: [] },
    clusters: [...clusters],
    followers: [],
    relabelled: [] as ObjectRef[],
  };
}

function withConsequences<C extends Change>(change: C, more: Consequence[]): C {
  const all = new Map([...change.consequences, ...more].map(one => [one.message, one]));
  return { ...change, consequences: [...all.values()].sort(bySeverity) };
}

/** Equal for rows that differ only in their cluster, their lines and their hash suffixes. */
function likeness({ change, followers, relabelled }: FoldedChange): string {
  const { owner, object, previousName, previousOwner, fields } = change;
  const isRehashed = previousName !== undefined;
  return stringifyJson([
    objectKey(owner),
    objectKey(isRehashed ? { ...object, name: object.name.replace(/-[^-]*$/, '') } : object),
    change.action,
    previousOwner && objectKey(previousOwner),
    fields.map(({ origin: _origin, follows: _follows, ...field }) => field),
    change.manifest,
    change.pruned,
    change.consequences,
    followers,
    relabelled && [change.chart, relabelled],
  ]);
}
