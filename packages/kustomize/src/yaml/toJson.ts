import { Json, JsonObject, setOwn } from '@plumbline/model';
import { amending, BuildError } from '../BuildError';
import type { Position } from '../contract';
import { limitExceeded } from '../session/Budget';
import { withMergedFields } from './mergeKeys';
import { Node, NodeList, NodeMap, Scalar } from './nodes';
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

/** What kustomize makes of a tree. An error names the `field` at fault. */
export function toJson(root: NodeMap, conversion?: Conversion): JsonObject;
export function toJson(root: Node, conversion?: Conversion): Json;
export function toJson(
  root: Node,
  { depth = Infinity, direct, floats, inspect }: Conversion = {},
): Json {
  const position: (string | number)[] = [];

  function convert(node: Node, inFlow: boolean): Json {
    if (node instanceof Scalar) {
      inspect?.(node, position);
      const value = direct ? taggedValue(node) : printedValue(node, inFlow);
      const isNumber = typeof value === 'number' || typeof value === 'bigint';
      return floats && isNumber ? Number(resolve(node.text)?.value) : value;
    }
    if (position.length >= depth) {
      throw limitExceeded('depth', depth);
    }
    const flow = inFlow || node.flow;
    return node instanceof NodeList
      ? node.items.map((item, index) => convertAt(index, item, flow))
      : convertMap(withMergedFields(node), flow);
  }

  function convertAt(step: string | number, node: Node, inFlow: boolean): Json {
    position.push(step);
    const value = convert(node, inFlow);
    position.pop();
    return value;
  }

  function convertMap({ fields, odd }: NodeMap, inFlow: boolean): JsonObject {
    if (odd?.complex) {
      const message = 'A key is itself a map or a list. If this is a {{ placeholder }}, quote it.';
      throw new BuildError('invalid-resource', message);
    }
    if (odd?.repeats) {
      refuseKey(odd.repeats[0][0], 'This key comes twice in one map. Remove one of them.');
    }
    const object: JsonObject = {};
    fields.forEach((value, key) => {
      if (position.length > 0 && key === odd?.tagged) {
        refuseKey(
          key,
          'This key has a tag, so kustomize does not take it for text. Remove the tag.',
        );
      }
      // An empty key is printed in quotes, as is a time of day in brackets, and so reads back as text.
      const getsQuotes = key === '' || (inFlow && key.includes(':'));
      const isQuoted = odd?.quoted?.has(key) || (getsQuotes && !direct);
      if (position.length > 0 && !isQuoted && resolve(key)) {
        refuseKey(
          key,
          'This key reads as a number, a boolean, a date or null. Quote it; in annotations, labels and generators, where kustomize drops the quotes, rename it.',
        );
      }
      setOwn(object, key, convertAt(key, value, inFlow));
    });
    return object;
  }

  function refuseKey(key: string, message: string): never {
    position.push(key);
    throw new BuildError('invalid-resource', message);
  }

  return amending(
    () => convert(root, false),
    error => {
      error.field = position;
    },
  );
}
