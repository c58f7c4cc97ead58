import { objectKey, Problem } from '@plumbline/model';
import { StoredChange } from '../database/StoredPullRequest';
import { ItemIndex } from '../matching/ItemIndex';
import { takesNamespace } from '../matching/kinds';
import { ObjectFacts } from '../matching/ObjectFacts';
import { Selection } from '../matching/Selection';
import { AboutObject, ClusterView, problemsAbout } from './ClusterView';

/** Some of the changes and problems of a pull request. */
export type DiffPart = { changes: StoredChange[]; problems: Problem[] };

/** The object of a change, as the target has it. */
export const beforeOf = ({
  owner,
  object,
  previousOwner,
  previousName,
}: StoredChange): AboutObject => ({
  owner: previousOwner ?? owner,
  object: { ...object, name: previousName ?? object.name },
});

type Entity = NonNullable<ClusterView['entity']>;

/** All that a diff's part depends on. It is the same from one request to the next. */
export type Ground = Pick<ClusterView, 'rendered' | 'visible'> & { cluster: string };

const keyOf = ({ owner, object }: AboutObject) => objectKey(owner) + objectKey(object);

/** What the caller may see of a pull request's diff in one cluster. */
export class DiffInCluster implements DiffPart {
  readonly changes: StoredChange[];
  readonly problems: Problem[];
  readonly #rendered;
  #sides?: ReturnType<typeof arrange>;

  constructor({ cluster, rendered, visible }: Ground, whole: DiffPart) {
    const changes = whole.changes.filter(({ owner }) => owner.cluster === cluster);
    const problems = whole.problems.filter(({ owner }) => !owner || owner.cluster === cluster);
    const shown = visible?.diff({ changes, problems }) ?? { changes, problems };
    this.changes = shown.changes;
    this.problems = shown.problems;
    this.#rendered = rendered;
  }

  /** The objects that it takes out of the index, and those that it puts in. */
  touchedObjects(): ObjectFacts[] {
    return this.changes.flatMap(change => {
      const before = beforeOf(change);
      const gone = this.#rendered.index
        .named(before.object.name)
        .filter(({ owner, ref }) => keyOf({ owner, object: ref }) === keyOf(before));
      return [...gone, ...(change.after ? [change.after] : [])];
    });
  }

  /** The part that concerns an entity. It is matched on both sides, so new and deleted apps show. */
  partFor(entity: Entity): DiffPart {
    this.#sides ??= arrange(this.#rendered, this.changes);
    const { merged, byBefore, byAfter, byKey, namespaces } = this.#sides;
    const before = entity.selection;
    const after = entity.matchIn(merged).selection;
    const own = [
      ...byBefore.of(before),
      ...byAfter.of(after),
      ...namespaces.filter(change => before.goesWith(change)),
    ];
    // A reference to a new name means nothing without the content that caused the name.
    const followed = own.flatMap(({ owner, follows = [] }) =>
      follows.flatMap(object => byKey.get(keyOf({ owner, object })) ?? []),
    );
    return {
      changes: [...new Set([...own, ...followed])],
      problems: this.problemsFor(entity, after),
    };
  }

  /** The problems that concern an entity, which has `after` once the pull request is merged. */
  problemsFor(entity: Entity, after: Selection = entity.selection): Problem[] {
    if (this.problems.length === 0) {
      return [];
    }
    const { ownerKeys } = entity.selection;
    const keys = after === entity.selection ? ownerKeys : ownerKeys.union(after.ownerKeys);
    return problemsAbout({ rendered: this.#rendered, entity }, keys, this.problems);
  }
}

function arrange(rendered: Ground['rendered'], changes: StoredChange[]) {
  const replaced = new Set(changes.map(change => keyOf(beforeOf(change))));
  return {
    merged: rendered.index.amended(
      changes.flatMap(change => change.after ?? []),
      ({ owner, ref }) => replaced.has(keyOf({ owner, object: ref })),
    ),
    byBefore: new ItemIndex(changes, beforeOf),
    byAfter: new ItemIndex(changes, change => change),
    byKey: new Map(changes.map(change => [keyOf(change), change])),
    namespaces: changes.filter(takesNamespace),
  };
}
