import { ObjectRef } from '@plumbline/model';
import { remembered } from '../remembered';
import { Cluster } from './Cluster';
import { asFailure, ReadFailure } from './ReadFailure';
import { LiveObject } from './types';

/** Finds custom resources by name, at one moment. Each kind is listed once or, where RBAC refuses, once a namespace. */
export class KindLists {
  readonly #lists = new Map<string, Promise<Map<string, LiveObject> | ReadFailure>>();

  constructor(private readonly cluster: Cluster) {}

  /** `undefined` means that the cluster is known not to hold it. */
  async find(ref: ObjectRef): Promise<LiveObject | ReadFailure | undefined> {
    const everywhere = await this.#list(ref, '');
    const isConfined = everywhere instanceof ReadFailure && everywhere.reason === 'forbidden';
    const list = isConfined ? await this.#list(ref, ref.namespace) : everywhere;
    return list instanceof ReadFailure ? list : list.get(`${ref.namespace}/${ref.name}`);
  }

  #list({ group, kind }: ObjectRef, namespace: string) {
    const read = async () => {
      const items = await this.cluster.list(
        await this.cluster.anyVersionOf(group, kind),
        namespace,
      );
      return new Map(items.map(it => [`${it.metadata.namespace}/${it.metadata.name}`, it]));
    };
    return remembered(this.#lists, [group, kind, namespace].join('/'), () =>
      read().catch(asFailure),
    );
  }
}
