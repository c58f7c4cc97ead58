import { hash } from 'node:crypto';
import { describeRef, ObjectRef } from '@plumbline/model';
import { ClusterContext } from '../../flux/ClusterContext';
import { findHolder } from '../../flux/findHolder';
import { ProblemError } from '../../ProblemError';
import { Declaration, writtenAt } from '../../render/Declaration';
import { placeOf } from '../../render/placeOf';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { fingerprint, isTrackedObject, mapLeaves, reveal, valueAt } from '../../secrets/tracked';
import { requirePlain } from '../requirePlain';
import { ValuesReference } from '../specs';
import { assign, assignmentsOf } from './assign';
import { HeldText } from './HeldText';
import { mapValues } from './leaves';
import { fileLayer, ValueLayer } from './ValueLayer';
import { mergeValues, readValues } from './valuesText';

/** Merges `spec.valuesFrom` and `spec.values` as helm-controller does. */
export class ReleaseValues {
  merged: TrackedObject = {};
  /** The later ones win, but for a `targetPath`. */
  readonly layers: ValueLayer[] = [];
  readonly sources: { ref: ObjectRef; required: boolean }[];
  /** The values files that are not at hand. `version` changes with one that is there and encrypted. */
  readonly unread: { ref: ObjectRef; version: string }[] = [];
  readonly #inline: TrackedObject;

  constructor(
    private readonly owner: Declaration,
    private readonly references: ValuesReference[],
  ) {
    const inline = valueAt(owner.manifest, 'spec', 'values') ?? {};
    if (!isTrackedObject(inline)) {
      requirePlain(owner, ['values']);
      throw new ProblemError(
        'invalid-spec',
        'spec.values must be a map.',
        placeOf(owner.originOf(['spec', 'values'])),
      );
    }
    this.#inline = mapValues(inline, opaqueByLeaf);
    this.sources = references.map(({ kind, name, optional }) => ({
      ref: { group: '', kind, namespace: owner.ref.namespace, name },
      required: !optional,
    }));
  }

  async read(context: ClusterContext): Promise<void> {
    const values = mapValues(this.#inline, leaf => leaf);
    for (const [index, reference] of this.references.entries()) {
      const { ref } = this.sources[index];
      const holder = await findHolder(ref, context);
      const key = reference.valuesKey || 'values.yaml';
      const held = typeof holder === 'string' ? undefined : HeldText.of(holder, key);
      if (holder === 'unreadable') {
        this.#addUnreadable(ref, reference);
      } else if (held && holder !== 'absent') {
        this.#add(held, holder, reference, `${key} in ${describeRef(ref)}`);
      } else if (!reference.optional) {
        const lack = holder === 'absent' ? 'is not in the cluster' : `has no key "${key}"`;
        throw new ProblemError(
          'values-missing',
          `${describeRef(ref)} ${lack}. Add it, or mark it optional in spec.valuesFrom.`,
          placeOf(this.owner.originOf(['spec', 'valuesFrom', index])),
        );
      }
    }
    this.merged = mergeValues(this.merged, this.#inline);
    this.layers.push({ values, originOf: at => writtenAt(this.owner, ['spec', 'values', ...at]) });
  }

  #addUnreadable(ref: ObjectRef, reference: ValuesReference): void {
    if (reference.targetPath) {
      const opacity = {
        secret: ref.kind === 'Secret',
        unknown: `comes from a ${ref.kind} that is not at hand`,
      };
      const value = new OpaqueValue('', { ...opacity, version: JSON.stringify([ref, reference]) });
      this.#set(reference, '', () => value, describeRef(ref));
    } else {
      this.unread.push({ ref, version: '' });
    }
  }

  #add(held: HeldText, holder: Declaration, reference: ValuesReference, what: string): void {
    const origin = () => writtenAt(holder, held.at);
    const { opaque, text } = held;
    if (reference.targetPath) {
      const isKnown = opaque?.unknown === undefined;
      const { secret, unknown, version } = opaque ?? {};
      const track = (leaf: Tracked) =>
        opaque
          ? new OpaqueValue(isKnown ? reveal(leaf) : text, { secret, unknown, version })
          : leaf;
      const values = this.#set(reference, isKnown ? text : '', track, what);
      this.layers.push({ values, originOf: origin });
      return;
    }
    const read = () => {
      try {
        return readValues(text, what);
      } catch {
        // Finding the line costs a traced build, so that is left until it is needed.
        return readValues(text, what, placeOf(origin()));
      }
    };
    const values = opaque?.unknown === undefined ? held.track(read()) : held.shapeOfUnknown();
    if (values) {
      this.merged = mergeValues(this.merged, values);
      const layer = fileLayer(
        mapValues(values, leaf => leaf),
        text,
        origin,
        held.isEncoded,
      );
      this.layers.push({ ...layer, isFile: holder.ref.kind === 'ConfigMap' });
    } else {
      this.unread.push({ ref: holder.ref, version: hash('sha256', fingerprint(held.held)) });
    }
  }

  /** Flux sets the path after the inline values are merged, in maps that may be theirs, and merges them again at the end. */
  #set(
    { targetPath = '', literal }: ValuesReference,
    text: string,
    track: (leaf: Tracked) => Tracked,
    what: string,
  ): TrackedObject {
    this.merged = mergeValues(this.merged, this.#inline);
    const own: TrackedObject = {};
    const isSet = assignmentsOf(targetPath, text, literal)?.every(({ at, value }) =>
      [this.merged, own].every(values =>
        assign(
          values,
          at,
          mapLeaves(value, leaf => asPassed(track(leaf))),
        ),
      ),
    );
    if (!isSet) {
      throw new ProblemError(
        'invalid-values',
        `${what} cannot be set at "${targetPath}". Correct the path or, if the text has commas or braces, set literal: true.`,
      );
    }
    return own;
  }
}

/** Flux passes a whole number as one, and a values file cannot: from a million on, a template prints the two unalike. */
function asPassed(value: Tracked): Tracked {
  const content = reveal(value);
  const isLarge = ['number', 'bigint'].includes(typeof content) && Math.abs(Number(content)) >= 1e6;
  const secret = value instanceof OpaqueValue && value.secret;
  return isLarge ? new OpaqueValue(content, { secret, unknown: 'a large number' }) : value;
}

/** A secret variable can be a whole map or list. */
function opaqueByLeaf(leaf: Tracked): Tracked {
  const isStructure =
    leaf instanceof OpaqueValue && leaf.unknown === undefined && typeof leaf.reveal() === 'object';
  return isStructure
    ? mapLeaves(leaf.reveal(), part => new OpaqueValue(reveal(part), { secret: true }))
    : leaf;
}
