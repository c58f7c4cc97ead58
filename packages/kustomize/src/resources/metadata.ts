import { BuildError } from '../BuildError';
import { Fields, ReadonlyFields } from '../yaml/Fields';
import { child, isNull, spelling } from '../yaml/inspect';
import { Node, NodeList, NodeMap, Scalar } from '../yaml/nodes';
import { quotedIfAmbiguous, setField, stringNode, untyped } from '../yaml/write';

/** The two maps of strings in `metadata`. */
export type StringMapName = 'labels' | 'annotations';

const NO_ENTRIES: ReadonlyFields = new Fields();

/** With `edit` applied to `metadata`, which is made if it is missing. */
export function editMetadata(root: NodeMap, edit: (metadata: NodeMap) => NodeMap): NodeMap {
  const metadata = root.get('metadata');
  if (!(metadata instanceof NodeMap) && !isNull(metadata)) {
    throw new BuildError('invalid-resource', 'metadata must be a map.');
  }
  return root.with('metadata', edit(metadata instanceof NodeMap ? metadata : new NodeMap()));
}

/** Sets the name or the namespace, leaving its type to the quotes that it had. */
export function setMetadataText(root: NodeMap, key: string, value: Scalar): NodeMap {
  return editMetadata(root, metadata => setField(metadata, key, value));
}

/** New text that is made from `old`, and so is secret if that was. */
export function derived(old: Node | undefined, text: string): Scalar {
  const scalar = untyped(text);
  return old instanceof Scalar && old.marks.secret ? scalar.marked({ secret: true }) : scalar;
}

/** An object's labels or annotations. Of a repeated key, the last value counts. */
export function readStringMap(root: NodeMap, name: StringMapName): ReadonlyFields {
  const map = child(root.get('metadata'), name);
  if (map instanceof NodeList) {
    return pairUp(map.items, name);
  }
  if (!(map instanceof NodeMap)) {
    return NO_ENTRIES;
  }
  return map.odd?.repeats ? Fields.of([...map.fields, ...map.odd.repeats]) : map.fields;
}

/** kustomize does not notice a list here, and takes its items for keys and values in turn. */
function pairUp(items: readonly Node[], name: string): Fields {
  if (items.length % 2 !== 0) {
    throw new BuildError('invalid-resource', `metadata.${name} must be a map. Remove the dashes.`);
  }
  return Fields.of(items.flatMap((key, i) => (i % 2 ? [] : [[spelling(key), items[i + 1]]])));
}

/** A value as the string that it is spelled as: `1.10` gives `"1.10"`. */
export function asString(value: Node): Node {
  const { text, style } = stringNode(spelling(value));
  return quotedIfAmbiguous(
    value instanceof Scalar ? value.respelled(text, 'str', style) : stringNode(text, value.line),
  );
}

/** Writes labels or annotations afresh: values become strings, keys lose their quotes, and an empty map goes. */
export function writeStringMap(
  root: NodeMap,
  name: StringMapName,
  entries: ReadonlyFields = readStringMap(root, name),
): NodeMap {
  if (entries.has('')) {
    throw new BuildError('invalid-resource', `A key of metadata.${name} is empty. Give it a name.`);
  }
  return editMetadata(root, metadata => {
    const old = metadata.get(name);
    if (entries.size === 0) {
      return metadata.with(name, undefined);
    }
    const fields = entries.copy();
    entries.forEach((value, key) => fields.set(key, asString(value)));
    const lineage = old instanceof NodeMap ? old.lineage : undefined;
    return metadata.with(name, new NodeMap(fields, false, lineage));
  });
}
