import { objectKey, ObjectRef } from '@plumbline/model';
import { Cluster } from '../cluster/Cluster';
import { asFailure, ReadFailure } from '../cluster/ReadFailure';
import { LiveObject } from '../cluster/types';
import { remembered } from '../remembered';

type Answer = LiveObject | ReadFailure | undefined;

/** The ConfigMaps and Secrets that feed variables, each read once in a scan. */
export class VariableSources {
  readonly #reads = new Map<string, Promise<Answer>>();

  constructor(private readonly cluster: Cluster) {}

  async read(ref: ObjectRef): Promise<LiveObject | 'absent' | 'unreadable'> {
    const answer = await this.#fetch(ref);
    return answer instanceof ReadFailure ? 'unreadable' : (answer ?? 'absent');
  }

  /** Why one cannot be read. To keep a Secret from us, by the connection or by RBAC, is a choice and no failure. */
  async failureOf(ref: ObjectRef): Promise<ReadFailure | undefined> {
    const answer = await this.#fetch(ref);
    if (!(answer instanceof ReadFailure)) {
      return undefined;
    }
    const isWithheld = ['secrets-not-read', 'forbidden'].includes(answer.reason);
    return ref.kind === 'Secret' && isWithheld ? undefined : answer;
  }

  /** Those that were read, and found. */
  async all(): Promise<LiveObject[]> {
    const answers = await Promise.all(this.#reads.values());
    return answers.flatMap(it => (it instanceof ReadFailure ? [] : (it ?? [])));
  }

  #fetch(ref: ObjectRef): Promise<Answer> {
    const { group, kind, namespace, name } = ref;
    return remembered(this.#reads, objectKey(ref), () =>
      this.cluster
        .resource({ group, kind, version: 'v1' })
        .then(resource => this.cluster.get(resource, namespace, name))
        .catch(asFailure),
    );
  }
}
