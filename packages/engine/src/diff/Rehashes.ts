import { formatFieldPath, ObjectRef, ownerKey } from '@plumbline/model';
import { OwnerRender } from '../render/types';
import { Tracked } from '../secrets/OpaqueValue';
import { isSame, mapLeaves, reveal, textAt, valueAt } from '../secrets/tracked';
import { UNKNOWN_SUFFIX } from '../secrets/unknownSuffixes';
import { FieldDifference } from './diffFields';
import { ObjectPair } from './pairObjects';

/** The generated objects of a diff that have a new hash suffix. */
export class Rehashes {
  /** By owner and old name: kustomize mends references within one build alone. */
  readonly #renamed = new Map<string, ObjectRef[]>();

  constructor(pairs: readonly ObjectPair[]) {
    for (const { before, after } of pairs) {
      const [old, now] = [before, after].map(it =>
        valueAt(it?.object.manifest, 'metadata', 'name'),
      );
      // A suffix that is not known reads the same on both sides.
      const isRehashed = after?.object.unhashedName !== undefined && !isSame(old, now);
      if (before && after && (isRehashed || before.object.ref.name !== after.object.ref.name)) {
        const key = ownerKey(after.owner.ref) + before.object.ref.name;
        this.#renamed.set(key, [...(this.#renamed.get(key) ?? []), after.object.ref]);
      }
    }
  }

  /** For each difference in an object that is nothing but new suffixes: the objects that it follows. */
  followedIn(
    owner: OwnerRender,
    { namespace }: ObjectRef,
    differences: readonly FieldDifference[],
  ): Map<FieldDifference, ObjectRef[]> {
    const follows = new Map<FieldDifference, ObjectRef[]>();
    for (const difference of this.#renamed.size > 0 ? differences : []) {
      const { path, before = null, after } = difference;
      const { renamed, leaders } = this.#rename(before, ownerKey(owner.ref), namespace);
      if (leaders.length === 0 || formatFieldPath(path) === 'metadata.name') {
        continue;
      }
      // In a list that is keyed by name, such as imagePullSecrets, one item goes and another comes.
      const sequel =
        after === undefined
          ? differences.find(other => isAddedBeside(other, difference, renamed))
          : difference;
      if (sequel && isSame(renamed, withPlainSuffixes(sequel.after ?? null))) {
        follows.set(difference, leaders).set(sequel, leaders);
      }
    }
    return follows;
  }

  #rename(value: Tracked, owner: string, namespace: string) {
    const leaders = new Set<ObjectRef>();
    const renamed = mapLeaves(value, leaf => {
      const name = withPlainSuffixes(leaf);
      const candidates = (typeof name === 'string' && this.#renamed.get(owner + name)) || [];
      const leader = candidates.find(ref => ref.namespace === namespace) ?? candidates.at(0);
      if (leader) {
        leaders.add(leader);
      }
      return leader?.name ?? name;
    });
    return { renamed, leaders: [...leaders] };
  }
}

function withPlainSuffixes(value: Tracked): Tracked {
  return mapLeaves(value, leaf => (textAt(leaf)?.endsWith(UNKNOWN_SUFFIX) ? reveal(leaf) : leaf));
}

function isAddedBeside(added: FieldDifference, removed: FieldDifference, item: Tracked): boolean {
  const listOf = ({ path }: FieldDifference) => formatFieldPath(path.slice(0, -1));
  return (
    added.before === undefined && isSame(added.after, item) && listOf(added) === listOf(removed)
  );
}
