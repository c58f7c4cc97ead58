import { isJsonObject, objectKey, ObjectRef } from '@plumbline/model';
import { Cluster } from '../../cluster/Cluster';
import { asFailure, ReadFailure } from '../../cluster/ReadFailure';
import { ClusterEntry, ClusterFacts, HolderFacts } from '../../render/ClusterEntry';
import { Renderer } from '../../render/Renderer';
import { AppliedState } from '../../render/AppliedState';
import { ClusterRender } from '../../render/types';
import { OpaqueValue } from '../../secrets/OpaqueValue';
import { valueAt } from '../../secrets/tracked';
import { KnownSecrets } from '../conceal/KnownSecrets';
import { markLive } from '../conceal/markLive';
import { VariableSources } from '../VariableSources';

/** The entry with the cluster's capabilities, which only charts ask for. While they cannot be read, those last seen stay. */
export async function withCapabilities(
  { entry, renderer }: { entry: ClusterEntry; renderer: Renderer },
  cluster: Cluster,
): Promise<ClusterEntry> {
  if (!renderer.expandsCharts) {
    return entry;
  }
  const read = await cluster.capabilities().catch(asFailure);
  const capabilities = read instanceof ReadFailure ? entry.facts?.capabilities : read;
  return { ...entry, facts: { ...entry.facts, capabilities } };
}

/** Notes what the renders of a branch ask of a cluster, and gives the answers in a form that is safe to store. */
export class FactFinder {
  readonly #asked = new Map<string, ObjectRef>();

  constructor(private readonly sources: VariableSources) {}

  readonly variableSource: AppliedState['variableSource'] = ref => {
    const { group, kind, namespace, name } = ref;
    this.#asked.set(objectKey(ref), { group, kind, namespace, name });
    return this.sources.read(ref);
  };

  async factsOf(renders: readonly ClusterRender[], secrets: KnownSecrets): Promise<ClusterFacts> {
    const { capabilities, holders: earlier = [] } = renders[0].entry.facts ?? {};
    // An early pass asks for what a later one finds in Git.
    const rendered = new Set(
      renders
        .flatMap(({ owners }) => owners.filter(it => !it.destination))
        .flatMap(({ objects }) => objects.map(it => objectKey(it.ref))),
    );
    const holders: HolderFacts[] = [];
    for (const key of [...this.#asked.keys()].filter(it => !rendered.has(it)).sort()) {
      const ref = this.#asked.get(key)!;
      if (await this.sources.failureOf(ref)) {
        holders.push(...earlier.filter(it => objectKey(it.ref) === key));
      } else if (secrets.scrub(ref.name) === ref.name) {
        holders.push(...(await this.#describe(ref, secrets)));
      }
    }
    return capabilities ? { capabilities, holders } : { holders };
  }

  async #describe(ref: ObjectRef, secrets: KnownSecrets): Promise<HolderFacts[]> {
    const live = await this.sources.read(ref);
    if (typeof live === 'string') {
      return live === 'absent' ? [{ ref }] : [];
    }
    const data = isJsonObject(live.data) ? live.data : {};
    const marked = markLive({ path: ['data'], live: data }, live, secrets);
    const entries = Object.keys(data)
      .sort()
      .map(key => {
        const value = valueAt(marked, key);
        return [key, value instanceof OpaqueValue ? null : (value ?? null)];
      });
    return [{ ref, data: Object.fromEntries(entries) }];
  }
}
