import { HiddenValue, Json, JsonScalar, UnknownValue } from '@plumbline/model';

/** JSON inside the engine: any part of it may be opaque. */
export type Tracked = JsonScalar | OpaqueValue | Tracked[] | TrackedObject;

/** A map of tracked values, such as a whole Kubernetes object. */
export type TrackedObject = { [key: string]: Tracked };

interface Opacity {
  /** It must not be shown. */
  secret?: boolean;
  /** Why the real value cannot be known. The content is then what stands for it: `${ZONE}`, or SOPS ciphertext. */
  unknown?: string;
  /** The text before variables were substituted into it, which is safe to show. */
  template?: string;
  /** The parts of the content that make it opaque. Whatever repeats one of them is opaque too. */
  fragments?: readonly string[];
  /** Changes whenever the unknown value does, where that much is known: the ciphertext of a variable. */
  version?: string;
}

/**
 * A value that is secret, or not known, or both. Its content is private, so it cannot be printed, logged or sent to
 * another thread by accident.
 */
export class OpaqueValue {
  readonly #content: Json;
  readonly #fragments: readonly string[];
  /** @internal */
  readonly secret: boolean;
  /** @internal */
  readonly unknown?: string;
  /** @internal */
  readonly template?: string;
  /** @internal */
  readonly version?: string;

  /** @internal */
  constructor(content: Json, { secret = false, unknown, template, fragments, version }: Opacity) {
    this.#content = content;
    this.#fragments = fragments ?? (typeof content === 'object' ? [] : [String(content)]);
    this.secret = secret;
    this.unknown = unknown;
    this.template = template;
    this.version = version;
  }

  /**
   * The content, to compare or to digest. It must not leave the engine.
   * @internal
   */
  reveal(): Json {
    return this.#content;
  }

  /**
   * See {@link Opacity.fragments}. They must not leave the engine.
   * @internal
   */
  revealFragments(): readonly string[] {
    return this.#fragments;
  }

  toJSON(): HiddenValue | UnknownValue {
    return this.secret || this.unknown === undefined
      ? { $hidden: true }
      : { $unknown: this.unknown };
  }
}
