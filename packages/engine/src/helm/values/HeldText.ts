import { Position } from '@plumbline/kustomize';
import { JsonObject, JsonScalar } from '@plumbline/model';
import { Declaration } from '../../render/Declaration';
import { scrub } from '../../secrets/inheritOpacity';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { encryptedDocument } from '../../secrets/sops';
import { reveal, valueAt } from '../../secrets/tracked';
import { mapValues } from './leaves';
import { valuesIn } from './valuesText';

/** The text under one key of a ConfigMap or a Secret. Each value that is read out of it is as opaque as its part. */
export class HeldText {
  /** In clear. */
  readonly text: string;
  readonly opaque?: OpaqueValue;
  /** In base64. */
  readonly isEncoded: boolean;

  static of(holder: Declaration, key: string): HeldText | undefined {
    const isSecret = holder.ref.kind === 'Secret';
    const at = (isSecret ? ['stringData', 'data'] : ['data'])
      .map(map => [map, key])
      .find(way => valueAt(holder.manifest, ...way) !== undefined);
    return at && new HeldText(valueAt(holder.manifest, ...at)!, at, isSecret);
  }

  private constructor(
    readonly held: Tracked,
    readonly at: Position,
    private readonly isSecret: boolean,
  ) {
    const written = String(reveal(held) ?? '');
    this.isEncoded = isSecret && at[0] === 'data' && !/^ENC\[|\$\{/.test(written);
    this.text = this.isEncoded ? Buffer.from(written, 'base64').toString() : written;
    this.opaque = held instanceof OpaqueValue ? held : undefined;
  }

  /** The values of a text that is not known, as far as its shape shows. SOPS leaves the keys of a YAML file in clear. */
  shapeOfUnknown(): TrackedObject | undefined {
    const values = this.text.includes('${') ? valuesIn(this.text) : undefined;
    return encryptedDocument(this.held) ?? (values && this.track(values));
  }

  /** Marks the values that were read from the text. */
  track(values: JsonObject): TrackedObject {
    const typed = valuesIn(this.opaque?.template);
    // YAML may cut, fold or unescape a secret, and then only a reading without it tells where it went.
    const secrets = this.opaque?.secret && !this.isSecret ? [this.opaque] : [];
    const bare = secrets.length > 0 ? valuesIn(scrub(this.text, secrets)) : values;
    return mapValues(values, (leaf, at) =>
      this.#trackLeaf(leaf as JsonScalar, valueAt(typed, ...at), valueAt(bare, ...at)),
    );
  }

  #trackLeaf(leaf: JsonScalar, typed?: Tracked, bare?: Tracked): Tracked {
    const { opaque, isSecret } = this;
    const text = String(leaf);
    if (!opaque || leaf === null) {
      return leaf;
    }
    if (isSecret || opaque.template === undefined) {
      const variables = opaque.unknown === undefined ? null : text.match(/\$\{[^}]*\}/g);
      const doubt = variables && { unknown: opaque.unknown, version: opaque.version };
      return new OpaqueValue(leaf, { secret: true, ...doubt });
    }
    // Variables went into the text. One may have become a number, a list or a map there.
    const parts = opaque.revealFragments().filter(Boolean);
    const fragments = parts.filter(part => text.includes(part));
    const isFed =
      fragments.length > 0 ||
      bare !== leaf ||
      typeof leaf !== 'string' ||
      parts.some(part => part.includes(text));
    const isTyped = typed === leaf && !text.includes('${');
    if (isTyped || !isFed) {
      return leaf;
    }
    return new OpaqueValue(leaf, {
      secret: opaque.secret,
      unknown: opaque.unknown && 'fed by a variable that is not known',
      // It changes with any variable of the text, so it is kept only where nothing else would show a change.
      version: opaque.secret || /\$\{[^}]*\$\{/.test(text) ? opaque.version : undefined,
      template: typeof typed === 'string' ? typed : undefined,
      fragments: fragments.length > 0 ? fragments : undefined,
    });
  }
}
