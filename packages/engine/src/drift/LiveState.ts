import { objectKey, ObjectRef } from '@plumbline/model';
import { Cluster } from '../cluster/Cluster';
import { asFailure, ReadFailure } from '../cluster/ReadFailure';
import { KindListing, readKind } from '../cluster/readKind';
import { Schema } from '../cluster/Schema';
import { LiveObject, VersionedKind } from '../cluster/types';
import { InventoryEntry } from './owners/LiveOwner';
import { UnsearchedKind } from './types';

type Kind = Pick<ObjectRef, 'group' | 'kind'>;
type Read = { listing: KindListing; schema: Schema | ReadFailure; namespaced: boolean };

const keyOf = ({ ref, version }: InventoryEntry) => `${ref.group}/${version}/${ref.kind}`;

/** What a cluster holds of some kinds. Each kind is listed once for each API version that is asked for. */
export class LiveState {
  private constructor(private readonly kinds: Map<string, Kind & { read: Read | ReadFailure }>) {}

  /** Reads the wanted objects, and all others of their kinds that carry one of the labels. */
  static async read(
    cluster: Cluster,
    wanted: readonly InventoryEntry[],
    labels: readonly string[],
  ): Promise<LiveState> {
    const read = async (kind: VersionedKind, names: ObjectRef[]): Promise<Read> => {
      const resource = await cluster.resource(kind);
      const [listing, schema] = await Promise.all([
        readKind(cluster, resource, names, labels),
        cluster.schema(kind).catch(asFailure),
      ]);
      return { listing, schema, namespaced: resource.namespaced };
    };
    const kinds = [...Map.groupBy(wanted, keyOf)].map(async ([key, entries]) => {
      const [{ ref, version }] = entries;
      const { group, kind } = ref;
      const names = entries.map(entry => entry.ref);
      const result = await read({ group, kind, version }, names).catch(asFailure);
      return [key, { group, kind, read: result }] as const;
    });
    return new LiveState(new Map(await Promise.all(kinds)));
  }

  /** One of the wanted objects. `live` is absent when the cluster is known not to hold it. */
  find(entry: InventoryEntry): { live?: LiveObject; schema: Schema } | ReadFailure {
    const { read } = this.kinds.get(keyOf(entry))!;
    if (read instanceof ReadFailure) {
      return read;
    }
    const live = read.listing.find(entry.ref);
    if (live instanceof ReadFailure) {
      return live;
    }
    return read.schema instanceof ReadFailure ? read.schema : { live, schema: read.schema };
  }

  /** Equal for references to one object, whether or not a cluster-scoped one was given a namespace. */
  identify(entry: InventoryEntry): string {
    const read = this.kinds.get(keyOf(entry))?.read;
    const isClusterScoped = read && !(read instanceof ReadFailure) && !read.namespaced;
    return objectKey(isClusterScoped ? { ...entry.ref, namespace: '' } : entry.ref);
  }

  /** Every object that carries one of the labels, once. */
  labelled(): { ref: ObjectRef; live: LiveObject }[] {
    const all = [...this.kinds.values()].flatMap(({ group, kind, read }) =>
      (read instanceof ReadFailure ? [] : read.listing.labelled).map(live => {
        const { namespace = '', name } = live.metadata;
        return { ref: { group, kind, namespace, name }, live };
      }),
    );
    return [...new Map(all.map(found => [objectKey(found.ref), found])).values()];
  }

  /** The kinds of which {@link LiveState.labelled} may lack some. */
  unsearchedKinds(): UnsearchedKind[] {
    return [...this.kinds.values()].flatMap(({ group, kind, read }) => {
      const searchedIn = read instanceof ReadFailure ? [] : read.listing.searchedIn;
      return searchedIn ? { group, kind, searchedIn } : [];
    });
  }
}
