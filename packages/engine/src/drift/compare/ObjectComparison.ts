import { FieldPath, getOwn, isJsonObject, Json, JsonObject } from '@plumbline/model';
import { writersOf } from '../../cluster/managedFields';
import { Schema } from '../../cluster/Schema';
import { LiveObject } from '../../cluster/types';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isTrackedObject } from '../../secrets/tracked';
import { defaultOf } from '../noise/defaults';
import { asStored, isBookkeeping, meansSomethingEmpty } from '../noise/emptyValues';
import { Stamps } from '../noise/Stamps';
import { comparableKeys } from './comparableKeys';
import { compareLists } from './compareLists';
import { isIdentical } from './isIdentical';
import { isSameLeaf } from './isSameLeaf';
import { Difference, Place, Walk } from './types';

/** What a comparison needs to know besides the two objects. */
export interface ComparisonRules {
  schema: Schema;
  stamps: Stamps;
  /** The field manager that applies the declaration. */
  applier: string;
  /** JSON pointers at which, and below which, nothing is compared. */
  ignored?: readonly string[];
}

type Struct = { declared?: TrackedObject; live?: JsonObject; place: Place };

/** Walks a declared and a live object side by side. */
export class ObjectComparison implements Walk {
  /** The declared values that could not be compared. */
  readonly unchecked: FieldPath[] = [];
  /** How often something was passed over, which then must not make the map around it look empty. */
  #passedOver = 0;

  constructor(
    private readonly object: LiveObject,
    private readonly rules: ComparisonRules,
  ) {}

  compare(declared: Tracked | undefined, live: Json | undefined, place: Place): Difference[] {
    if ((declared === undefined && live === undefined) || this.isIgnored(place.pointer)) {
      return [];
    }
    if (declared instanceof OpaqueValue) {
      return this.#compareOpaque(declared, live, place, value => this.compare(value, live, place));
    }
    const { implied } = place;
    if (declared === undefined && implied !== undefined && !isJsonObject(implied)) {
      if (this.compare(implied, live, place).length === 0) {
        return [];
      }
    }
    if (
      (declared === undefined || isTrackedObject(declared)) &&
      (live === undefined || isJsonObject(live))
    ) {
      return this.#compareMaps({ declared, live, place });
    }
    if (
      (declared === undefined || Array.isArray(declared)) &&
      (live === undefined || Array.isArray(live))
    ) {
      return compareLists(this, declared, live, place);
    }
    return isSameLeaf(declared, live, place.schema) ? [] : this.differ(declared, live, place);
  }

  differ(declared: Tracked | undefined, live: Json | undefined, place: Place): Difference[] {
    const { path, atomic } = place;
    const sides = { path, declared, live, claimedAs: atomic?.path ?? path };
    if (declared !== undefined) {
      return [{ ...sides, kind: live === undefined ? 'missing' : 'changed', conflicts: true }];
    }
    if (this.rules.stamps.coverField(this.object, path)) {
      this.#passedOver++;
      return [];
    }
    return [{ ...sides, kind: 'undeclared', conflicts: atomic?.isDeclared ?? false }];
  }

  isIgnored(pointer: string): boolean {
    const isIgnored = this.rules.ignored?.includes(pointer) ?? false;
    this.#passedOver += Number(isIgnored);
    return isIgnored;
  }

  isStampedItem(item: Json, list: FieldPath): boolean {
    return this.rules.stamps.coverItem(this.object, list, item);
  }

  #compareMaps(struct: Struct): Difference[] {
    const { declared, live, place } = struct;
    const passedOver = this.#passedOver;
    const { keys, unknownKeys } = comparableKeys(declared ?? {}, live ?? {});
    for (const key of unknownKeys) {
      this.unchecked.push([...place.path, key]);
      this.#passedOver++;
    }
    let differences: Difference[] = [];
    for (const key of keys) {
      if (!isBookkeeping(place, key)) {
        const found = this.#compareField(struct, key, declared && getOwn(declared, key));
        differences = found.length > 0 ? differences.concat(found) : differences;
      }
    }
    if (differences.length > 0 || (declared && live) || passedOver !== this.#passedOver) {
      return differences;
    }
    const isImplied =
      live &&
      isJsonObject(place.implied) &&
      Object.keys(place.implied).every(key => Object.hasOwn(live, key));
    return meansSomethingEmpty(place.schema) && !isImplied
      ? this.differ(declared, live, place)
      : [];
  }

  #compareField(struct: Struct, key: string, written: Tracked | undefined): Difference[] {
    const parent = struct.place;
    const stored = struct.live && getOwn(struct.live, key);
    if (isIdentical(written, stored)) {
      return [];
    }
    const live = asStored(stored, parent.schema, key);
    const place: Place = {
      path: [...parent.path, key],
      pointer: `${parent.pointer}/${pointerStep(key)}`,
      schema: parent.schema.field(key),
      atomic:
        parent.atomic ??
        (parent.schema.isAtomicMap
          ? { path: parent.path, isDeclared: struct.declared !== undefined }
          : undefined),
    };
    if (live === undefined && !parent.schema.stores(key)) {
      // Flux drops a field that the kind does not have, so it never reached the cluster.
      return [];
    }
    if (written instanceof OpaqueValue) {
      if (this.isIgnored(place.pointer)) {
        return [];
      }
      // A struct drops an empty value. A map of labels or data keeps its key, whatever the value.
      return live === undefined && parent.schema.isBuiltIn && parent.schema.isMap
        ? this.differ(written, live, place)
        : this.#compareOpaque(written, live, place, it => this.#compareField(struct, key, it));
    }

    const declared = asStored(written, parent.schema, key);
    const fillsMap = parent.schema.isBuiltIn && isJsonObject(live);
    if (live !== undefined && (declared === undefined || fillsMap)) {
      place.implied =
        (isJsonObject(parent.implied) ? getOwn(parent.implied, key) : undefined) ??
        defaultOf(parent.schema, key, {
          value: live,
          live: struct.live!,
          declared: struct.declared ?? {},
          object: this.object,
          isClaimed: () => this.#isClaimed(place.path),
        });
    }
    return this.compare(declared, live, place);
  }

  /** However much differs inside an opaque value, it is one difference: its keys must not show in a path. */
  #compareOpaque(
    declared: OpaqueValue,
    live: Json | undefined,
    place: Place,
    compareContent: (content: Json) => Difference[],
  ): Difference[] {
    if (declared.unknown !== undefined) {
      this.unchecked.push(place.path);
      this.#passedOver++;
      return [];
    }
    return compareContent(declared.reveal()).length > 0 ? this.differ(declared, live, place) : [];
  }

  /** `before-first-apply` is the server's own name for whatever an object held before it was first applied. */
  #isClaimed(path: FieldPath): boolean {
    return writersOf(this.object, path).some(
      ({ manager }) => manager !== this.rules.applier && manager !== 'before-first-apply',
    );
  }
}

function pointerStep(key: string): string {
  return /[~/]/.test(key) ? key.replaceAll('~', '~0').replaceAll('/', '~1') : key;
}
