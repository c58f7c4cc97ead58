import { describeRef, ObjectRef } from '@plumbline/model';
import { Cluster } from '../../cluster/Cluster';
import { KindLists } from '../../cluster/KindLists';
import { ReadFailure } from '../../cluster/ReadFailure';
import { Gap, gapOf } from '../../drift/Gap';
import { Stamp } from '../../drift/noise/Stamps';
import { LiveOwner, LiveOwners } from '../../drift/owners/LiveOwner';
import { VariableSources } from '../../drift/VariableSources';
import { describeRelease, Reading } from '../../helm/live/describeRelease';
import { LiveRelease } from '../../helm/live/LiveRelease';
import { ClusterEntry } from '../../render/ClusterEntry';
import { HELM_RELEASE, isKind, KUSTOMIZATION } from '../kinds';
import { RESOURCE_SET } from '../operator/kinds';
import { describeKustomization } from './describeKustomization';
import { describeResourceSet } from './describeResourceSet';
import { LiveFluxObject } from './LiveFluxObject';
import { LiveKustomization } from './LiveKustomization';
import { LiveSources } from './LiveSources';

const FLUX_STAMPS: Stamp[] = [
  {
    reason: "Flux's controllers clean up after their own objects",
    paths: ['metadata.finalizers'],
    items: [
      'finalizers.fluxcd.io',
      'source.extensions.fluxcd.io/finalizer',
      'fluxcd.controlplane.io/finalizer',
    ],
  },
  {
    reason: 'Asks Flux to reconcile now',
    paths: ['metadata.annotations["reconcile.fluxcd.io/*"]'],
  },
];

/** The owners of Flux and of Flux Operator, as a cluster shows them. */
export class FluxOwners implements LiveOwners {
  readonly stamps = FLUX_STAMPS;
  readonly #lists: KindLists;
  readonly #reading: Reading;
  readonly #kinds = [KUSTOMIZATION, RESOURCE_SET];

  constructor(
    cluster: Cluster,
    private readonly holders: VariableSources,
    { entry, expandsCharts }: { entry: ClusterEntry; expandsCharts: boolean },
  ) {
    this.#lists = new KindLists(cluster);
    this.#reading = { cluster, sources: new LiveSources(this.#lists, entry) };
    this.#kinds.push(...(expandsCharts ? [HELM_RELEASE] : []));
  }

  isOwner(ref: ObjectRef): boolean {
    return this.#kinds.some(kind => isKind(ref, kind));
  }

  async readOwner(ref: ObjectRef): Promise<LiveOwner | Gap> {
    const found = await this.#lists.find(ref);
    if (found instanceof ReadFailure) {
      return gapOf(found);
    }
    if (!found) {
      return {
        reason: 'not-applied',
        detail: `${describeRef(ref)} is not in the cluster. Check that the connection names the right cluster, and that whatever declares it is ready.`,
      };
    }
    if (isKind(ref, HELM_RELEASE)) {
      return describeRelease(found as LiveRelease, this.#reading);
    }
    return isKind(ref, RESOURCE_SET)
      ? describeResourceSet(found as LiveFluxObject)
      : describeKustomization(found as LiveKustomization, this.holders);
  }

  revisionOf(source: ObjectRef): Promise<string | undefined> {
    return this.#reading.sources.revisionOf(source);
  }
}
