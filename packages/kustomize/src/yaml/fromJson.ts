import type { Json, JsonScalar } from '@plumbline/model';
import { Fields } from './Fields';
import { child } from './inspect';
import { MERGE_KEY, printedChild } from './mergeKeys';
import { Node, NodeList, NodeMap, Scalar, Style } from './nodes';
import { formatFloat } from './numbers';
import { resolve } from './resolve';
import { chosenStyle } from './scalarStyle';

/**
 * The tree that kustomize gets by reading JSON back: either as the `json` text that it is, or printed as `yaml`, with
 * every number a float. Nodes take their lines and lineage from the same place in `model`.
 */
export function fromJson(value: Json, through: 'json' | 'yaml', model?: Node): Node {
  if (typeof value !== 'object' || value === null) {
    const [text, style] = spell(value, through);
    const tag = typeof value === 'string' ? 'str' : (resolve(text)?.tag ?? 'str');
    return model instanceof Scalar
      ? model.respelled(text, tag, style)
      : new Scalar(text, tag, style);
  }
  const lineage = model instanceof Scalar ? undefined : model?.lineage;
  if (Array.isArray(value)) {
    const items = value.map((item, index) => fromJson(item, through, child(model, index)));
    return new NodeList(items, through === 'json' || items.length === 0, lineage);
  }
  const fields = new Fields();
  let quoted: Map<string, Style> | undefined;
  for (const key of Object.keys(value)) {
    fields.set(key, fromJson(value[key], through, printedChild(model, key)));
    if (resolve(key) || key === MERGE_KEY) {
      (quoted ??= new Map()).set(key, 'double');
    }
  }
  return new NodeMap(
    fields,
    through === 'json' || fields.size === 0,
    lineage,
    quoted && { quoted },
  );
}

function spell(value: JsonScalar, through: 'json' | 'yaml'): [string, Style] {
  if (typeof value === 'string') {
    return [value, through === 'json' ? 'double' : chosenStyle(value)];
  }
  const isNumber = typeof value === 'number' || typeof value === 'bigint';
  return [isNumber && through === 'yaml' ? formatFloat(Number(value)) : String(value), 'plain'];
}
