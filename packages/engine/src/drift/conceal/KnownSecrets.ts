import { isJsonObject, ObjectRef } from '@plumbline/model';
import { LiveObject } from '../../cluster/types';
import { OwnerRender } from '../../render/types';
import { scrub } from '../../secrets/inheritOpacity';
import { OpaqueValue, TrackedObject } from '../../secrets/OpaqueValue';
import { opaqueParts, valueAt } from '../../secrets/tracked';

/** Shorter ones, such as `admin` or `5432`, turn up everywhere by chance. */
const SHORTEST = 8;

/** The secrets that one scan has seen, so that a copy of one is hidden wherever it turns up. */
export class KnownSecrets {
  #texts?: string[];
  #inNames?: OpaqueValue[];

  /** Nothing is gathered until it is asked for, which a clean cluster never does. */
  constructor(
    private readonly declared: readonly TrackedObject[],
    private readonly live: readonly LiveObject[],
  ) {}

  /** The secrets that a text repeats. They must not leave the engine. */
  within(text: string): string[] {
    this.#texts ??= this.#gather();
    return this.#texts.filter(secret => text.includes(secret));
  }

  /** Whether a Secret was read from the cluster. */
  hasRead({ namespace, name }: ObjectRef): boolean {
    return this.live.some(
      it => isSecret(it) && it.metadata.namespace === namespace && it.metadata.name === name,
    );
  }

  scrub(text: string): string {
    return this.within(text).reduce((rest, secret) => rest.replaceAll(secret, '(hidden)'), text);
  }

  /**
   * Names an object that only the cluster knows. It scrubs only what secret variables put into names: a Secret often
   * holds the name of an object, to no harm.
   */
  safeRef(ref: ObjectRef): ObjectRef {
    this.#inNames ??= this.declared.flatMap(it =>
      opaqueParts(valueAt(it, 'metadata', 'name') ?? null),
    );
    return { ...ref, name: scrub(ref.name, this.#inNames) };
  }

  #gather(): string[] {
    const fragments = this.declared
      .flatMap(opaqueParts)
      .filter(part => part.secret && part.unknown === undefined)
      .flatMap(part => part.revealFragments());
    const data = this.live
      .filter(isSecret)
      .flatMap(secret => (isJsonObject(secret.data) ? Object.values(secret.data) : []))
      .flatMap(value => {
        const decoded = Buffer.from(String(value), 'base64').toString().trim();
        return decoded.length >= SHORTEST ? [String(value), decoded] : [];
      });
    return [...new Set([...fragments, ...data])]
      .filter(text => text.length >= SHORTEST)
      .sort((a, b) => b.length - a.length);
  }
}

/** The manifests of some owners and of their objects. */
export function manifestsOf(owners: readonly OwnerRender[]): TrackedObject[] {
  return owners.flatMap(owner => [owner, ...owner.objects].map(it => it.manifest));
}

/** Whether a live object is a Kubernetes Secret. */
export function isSecret({ apiVersion, kind }: LiveObject): boolean {
  return apiVersion === 'v1' && kind === 'Secret';
}
