import { OpenPullRequest } from '../database/StoredPullRequest';
import { derived } from '../derived';
import { getOrMake } from '../getOrMake';
import { ItemIndex } from '../matching/ItemIndex';
import { takesNamespace } from '../matching/kinds';
import { Match } from '../matching/matchEntity';
import { ObjectIndex } from '../matching/ObjectIndex';
import { beforeOf, DiffInCluster, DiffPart, Ground } from './DiffInCluster';
import { ClusterView } from './ClusterView';
import { RenderedCluster } from './RenderedCluster';

/** By cluster, since all that have no render share an empty one. Each grant has a render of its own. */
const kept = derived(
  (_pulls: readonly OpenPullRequest[], _rendered: RenderedCluster) =>
    new Map<string, PendingDiffs>(),
);

/** The diffs of all open pull requests in one cluster, arranged so that an entity is matched again only for those near it. */
export class PendingDiffs {
  /** It is kept until a pull request or the render changes. */
  static of(
    pulls: readonly OpenPullRequest[],
    { cluster, rendered, visible }: ClusterView,
  ): PendingDiffs {
    const ground = { cluster: cluster.name, rendered, visible };
    return getOrMake(kept(pulls, rendered), cluster.name, () => new PendingDiffs(pulls, ground));
  }

  /** By the id of each pull request that targets the cluster. */
  readonly diffs: ReadonlyMap<string, DiffInCluster>;
  #arranged?: ReturnType<typeof arrange>;

  private constructor(pulls: readonly OpenPullRequest[], ground: Ground) {
    this.diffs = new Map(
      pulls
        .filter(({ listing }) => listing.clusters.includes(ground.cluster))
        .map(({ id, changes, diff }) => [
          id,
          new DiffInCluster(ground, { changes, problems: diff?.problems ?? [] }),
        ]),
    );
  }

  /** The ids of the pull requests that may change an entity. No other one does, or changes how it is matched. */
  readonly near = derived(({ lookups, selection }: Match): ReadonlySet<string> => {
    this.#arranged ??= arrange(this.diffs);
    const { touched, pullOf, sides, namespaces } = this.#arranged;
    return new Set([
      ...lookups.flatMap(lookup => touched.lookUp(lookup).map(object => pullOf.get(object)!)),
      ...sides.of(selection).map(({ id }) => id),
      ...namespaces.filter(({ change }) => selection.goesWith(change)).map(({ id }) => id),
    ]);
  });

  /** The part of one pull request's diff that concerns an entity. */
  partOf(id: string, entity: ClusterView['entity']): DiffPart {
    const diff = this.diffs.get(id)!;
    if (!entity) {
      return diff;
    }
    return this.near(entity).has(id)
      ? diff.partFor(entity)
      : { changes: [], problems: diff.problemsFor(entity) };
  }
}

function arrange(diffs: ReadonlyMap<string, DiffInCluster>) {
  const changes = [...diffs].flatMap(([id, diff]) => diff.changes.map(change => ({ id, change })));
  const pullOf = new Map(
    // Copies, since many pull requests may touch one object.
    [...diffs].flatMap(([id, diff]) => diff.touchedObjects().map(it => [{ ...it }, id] as const)),
  );
  const sides = changes.flatMap(({ id, change }) =>
    [beforeOf(change), change].map(side => ({ id, side })),
  );
  return {
    pullOf,
    touched: ObjectIndex.of([...pullOf.keys()]),
    sides: new ItemIndex(sides, ({ side }) => side),
    namespaces: changes.filter(({ change }) => takesNamespace(change)),
  };
}
