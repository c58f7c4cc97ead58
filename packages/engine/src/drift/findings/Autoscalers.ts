import { getOwn, Json, ObjectRef } from '@plumbline/model';
import { LiveObject } from '../../cluster/types';
import { valueAt } from '../../secrets/tracked';

/** By group and kind: the least and the most replicas that an autoscaler's spec allows. */
const BOUNDS: Record<string, (spec: (key: string) => unknown) => unknown[]> = {
  'autoscaling HorizontalPodAutoscaler': spec => [spec('minReplicas') ?? 1, spec('maxReplicas')],
  'keda.sh ScaledObject': spec => [
    spec('idleReplicaCount') ?? spec('minReplicaCount') ?? 0,
    spec('maxReplicaCount') ?? 100,
  ],
};

type Found = { ref: ObjectRef; live: LiveObject };

/** The autoscalers among some live objects. The server names no writer for a scaling where Git has no `replicas`. */
export class Autoscalers {
  readonly #byTarget: Map<string, Found[]>;

  constructor(objects: readonly Found[]) {
    this.#byTarget = Map.groupBy(
      objects.filter(({ ref }) => getOwn(BOUNDS, `${ref.group} ${ref.kind}`)),
      ({ ref, live }) => {
        const target = (key: string) => valueAt(live, 'spec', 'scaleTargetRef', key);
        return [target('kind') ?? 'Deployment', ref.namespace, target('name')].join('/');
      },
    );
  }

  /** The one that targets an object, and could have chosen this many replicas. */
  explaining({ kind, metadata }: LiveObject, replicas: Json | undefined): ObjectRef | undefined {
    const targeting = this.#byTarget.get([kind, metadata.namespace, metadata.name].join('/'));
    return targeting?.find(({ ref, live }) => {
      const [least, most] = BOUNDS[`${ref.group} ${ref.kind}`](key => valueAt(live, 'spec', key));
      return typeof replicas === 'number' && replicas >= Number(least) && replicas <= Number(most);
    })?.ref;
  }
}
