import { Position } from '@plumbline/kustomize';
import { FieldPath, formatFieldPath, locateField, OriginStep } from '@plumbline/model';
import { isMap, isNode, isSeq, parseDocument } from 'yaml';
import { Declaration } from '../../render/Declaration';
import { reveal, valueAt } from '../../secrets/tracked';
import { MadeObject } from './expandTemplates';
import { templateOrigin } from './templateOrigin';

/**
 * What set a field of an object that a template made: the template's line, then the inputs that it reads there.
 * `holders` are the ResourceSet and its providers.
 */
export function explainMade(
  made: MadeObject,
  path: FieldPath,
  holders: Declaration[],
): OriginStep[] {
  const [owner] = holders;
  const { field, inputs, manifest } = made;
  const position = nearestPosition(reveal(manifest), path);
  const lines = linesOf(made, position);
  const isText = field.at(-1) === 'resourcesTemplate';
  const inEntry = isText ? [] : nearestPosition(valueAt(owner.manifest, ...field), position);
  const origin = isText
    ? templateOrigin(owner, field, lines[0]?.line)
    : owner.originOf([...field, ...inEntry]);
  const isLeaf = typeof reveal(valueAt(manifest, ...position) ?? null) !== 'object';
  const read = isLeaf ? lines.flatMap(line => line.inputs) : [];
  return [
    { by: formatFieldPath(field), origin },
    ...[...new Map(read.map(keys => [keys.join('.'), keys]))].flatMap(([name, keys]) => {
      const place = inputs?.placeOf(keys);
      return place
        ? { by: `input ${name}`, origin: holders[place.holder].originOf(place.path) }
        : [];
    }),
  ];
}

/** As much of the way to a field as there is. */
function nearestPosition(root: unknown, path: FieldPath): Position {
  return locateField(root, path) ?? (path.length ? nearestPosition(root, path.slice(0, -1)) : []);
}

/** The sources of the lines that a field takes up in the template's output. */
function linesOf({ document: { text, start, way }, lines }: MadeObject, position: Position) {
  let node: unknown = parseDocument(text, { uniqueKeys: false, schema: 'failsafe' }).contents;
  let first = isNode(node) ? node.range?.[0] : 0;
  for (const step of [...way, ...position]) {
    const pair = isMap(node) ? node.items.findLast(({ key }) => String(key) === step) : undefined;
    const next = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const head = pair?.key ?? next;
    if (!isNode(head)) {
      break;
    }
    [node, first] = [next, head.range?.[0]];
  }
  const last = Math.max(isNode(node) ? (node.range?.[1] ?? 0) - 1 : 0, first ?? 0);
  const lineAt = (offset = 0) => start + text.slice(0, offset).split('\n').length - 1;
  return lines.slice(lineAt(first), lineAt(last) + 1);
}
