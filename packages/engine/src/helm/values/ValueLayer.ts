import { Position } from '@plumbline/kustomize';
import { Origin } from '@plumbline/model';
import { Document, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { TrackedObject } from '../../secrets/OpaqueValue';

/** One of the things that a release's values are merged from. */
export interface ValueLayer {
  values: TrackedObject;
  /** The line of a value or, for an empty position, where the values start. */
  originOf(at: Position): Origin | undefined;
  /** It is a text of values in the open, to which more can be added. */
  isFile?: boolean;
}

/** Values from a text. `start` is the first line of its file, or the key below which it stands in a ConfigMap or a Secret. */
export function fileLayer(
  values: TrackedObject,
  text: string,
  start: () => Origin | undefined,
  isEncoded = false,
): ValueLayer {
  let document: Document | undefined;
  return {
    values,
    isFile: true,
    originOf(at) {
      const origin = start();
      if (!origin || at.length === 0 || !text.includes('\n') || (isEncoded && origin.line > 1)) {
        return origin;
      }
      document ??= parseDocument(text, { uniqueKeys: false });
      const above = text.slice(0, offsetOf(document.contents, at)).split('\n').length - 1;
      return { ...origin, line: origin.line + above + (origin.line > 1 ? 1 : 0) };
    },
  };
}

/** Where the way ends, or meets an alias. */
function offsetOf(node: unknown, [step, ...rest]: Position, reached = 0): number {
  const pair = isMap(node)
    ? node.items.findLast(({ key }) => isScalar(key) && String(key.value) === step)
    : undefined;
  const item = isSeq(node) && typeof step === 'number' ? node.items[step] : undefined;
  const start = pair?.key ?? item;
  return isNode(start) ? offsetOf(pair?.value ?? item, rest, start.range?.[0]) : reached;
}
