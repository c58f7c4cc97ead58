import { Json, JsonObject, setOwn } from '@plumbline/model';
import { amending, BuildError } from '../BuildError';
import type { Position } from '../contract';
import { limitExceeded } from '../session/Budget';
import { withMergedFields } from './mergeKeys';
import { Node, NodeList, NodeMap, OddKeys, Scalar } from './nodes';
import { resolve } from './resolve';
import { printedValue, taggedValue } from './scalarValue';

/** How to turn a tree into JSON. */
export interface Conversion {
  /** The most levels that it may have. */
  depth?: number;
  /** Takes the nodes as they are, where kustomize does not print them first. */
  direct?: boolean;
  /** Makes each number a float, which rounds long integers and keeps the sign of zero. */
  floats?: boolean;
  /** Sees each scalar. The position is only valid during the call. */
  inspect?(scalar: Scalar, position: Position): void;
}

class Converter {
  readonly position: (string | number)[] = [];
  readonly #depth: number;
  readonly #direct: Conversion['direct'];
  readonly #floats: Conversion['floats'];
  readonly #inspect: Conversion['inspect'];

  constructor({ depth = Infinity, direct, floats, inspect }: Conversion) {
    this.#depth = depth;
    this.#direct = direct;
    this.#floats = floats;
    this.#inspect = inspect;
  }

  convert(node: Node, inFlow: boolean): Json {
    if (node instanceof Scalar) {
      this.#inspect?.(node, this.position);
      const value = this.#direct ? taggedValue(node) : printedValue(node, inFlow);
      const isNumber = typeof value === 'number' || typeof value === 'bigint';
      return this.#floats && isNumber ? Number(resolve(node.text)?.value) : value;
    }
    if (this.position.length >= this.#depth) {
      throw limitExceeded('depth', this.#depth);
    }
    return node instanceof NodeList
      ? this.#convertList(node, inFlow || node.flow)
      : this.#convertMap(withMergedFields(node), inFlow || node.flow);
  }

  #convertAt(step: string | number, node: Node, inFlow: boolean): Json {
    this.position.push(step);
    const value = this.convert(node, inFlow);
    this.position.pop();
    return value;
  }

  #convertList({ items }: NodeList, inFlow: boolean): Json[] {
    return items.map((item, index) => this.#convertAt(index, item, inFlow));
  }

  #convertMap({ fields, odd }: NodeMap, inFlow: boolean): JsonObject {
    if (odd?.complex) {
      const message = 'A key is itself a map or a list. If this is a {{ placeholder }}, quote it.';
      throw new BuildError('invalid-resource', message);
    }
    if (odd?.repeats) {
      this.#refuseKey(odd.repeats[0][0], 'This key comes twice in one map. Remove one of them.');
    }
    const object: JsonObject = {};
    for (let at = 0; at < fields.size; at++) {
      const key = fields.keyAt(at);
      if (this.position.length > 0) {
        this.#requireText(key, odd, inFlow);
      }
      setOwn(object, key, this.#convertAt(key, fields.valueAt(at), inFlow));
    }
    return object;
  }

  #requireText(key: string, odd: OddKeys | undefined, inFlow: boolean): void {
    if (key === odd?.tagged) {
      this.#refuseKey(
        key,
        'This key has a tag, so kustomize does not take it for text. Remove the tag.',
      );
    }
    if (!resolve(key) || odd?.quoted?.has(key)) {
      return;
    }
    // An empty key is printed in quotes, as is a time of day in brackets, and so reads back as text.
    const getsQuotes = key === '' || (inFlow && key.includes(':'));
    if (!getsQuotes || this.#direct) {
      this.#refuseKey(
        key,
        'This key reads as a number, a boolean, a date or null. Quote it; in annotations, labels and generators, where kustomize drops the quotes, rename it.',
      );
    }
  }

  #refuseKey(key: string, message: string): never {
    this.position.push(key);
    throw new BuildError('invalid-resource', message);
  }
}

/** What kustomize makes of a tree. An error names the `field` at fault. */
export function toJson(root: NodeMap, conversion?: Conversion): JsonObject;
export function toJson(root: Node, conversion?: Conversion): Json;
export function toJson(root: Node, conversion: Conversion = {}): Json {
  const converter = new Converter(conversion);
  return amending(
    () => converter.convert(root, false),
    error => {
      error.field = converter.position;
    },
  );
}
