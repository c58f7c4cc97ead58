import { Json, JsonObject, setOwn } from '@plumbline/model';
import { amending, BuildError } from '../BuildError';
import { defaultLimits, Limits } from '../limits';
import { ParseLimits } from './Composer';
import { Node, NodeList, NodeMap, Scalar } from './nodes';
import { formatFloat32 } from './numbers';
import { parseDocument, YamlDocument } from './parseDocument';
import { resolve11 } from './resolve';
import { taggedValue } from './scalarValue';

/** A document as the reader of kustomization files sees it. Its nodes are kept for their lines. */
export interface Settings extends YamlDocument {
  value: Json;
}

/** Reads the first document of `text` by the rules of YAML 1.1, as `sigs.k8s.io/yaml` does. */
export function parseSettings(text: string, limits: ParseLimits): Settings {
  const document = parseDocument(text, 'settings', limits);
  return { ...document, value: convert(document.root) };
}

/**
 * Reads one document as `YAMLToJSON` of `sigs.k8s.io/yaml` does: `yes` is true, a date stays text, and the last of two
 * equal keys wins. Throws on bad syntax, with a message that has the line and none of the text.
 */
export function parseYaml11(
  text: string,
  limits: Pick<Limits, 'depth' | 'values'> = defaultLimits,
): Json {
  return amending(
    () => parseSettings(text, limits).value,
    error => {
      error.message = `Line ${error.line}: ${error.message}`;
    },
  );
}

function convert(node: Node): Json {
  if (node instanceof NodeList) {
    return node.items.map(convert);
  }
  if (node instanceof NodeMap) {
    return convertMap(node);
  }
  const isOpen = node.style === 'plain' && !node.marks.tagWritten;
  if (isOpen ? !resolve11(node.text) : node.tag === 'timestamp') {
    return node.text;
  }
  return amending(
    () => taggedValue(isOpen ? new Scalar(node.text, 'none') : node, resolve11),
    error => {
      error.line = node.line;
    },
  );
}

function convertMap({ fields, odd, line }: NodeMap): JsonObject {
  if (odd?.complex) {
    const message = 'A key is itself a map or a list. If this is a {{ placeholder }}, quote it.';
    throw new BuildError('invalid-yaml', message, line);
  }
  const object: JsonObject = {};
  fields.forEach((value, key) => {
    setOwn(object, odd?.quoted?.has(key) ? key : convertKey(key, value.line), convert(value));
  });
  return object;
}

function convertKey(key: string, line: number): string {
  const { tag, value } = resolve11(key) ?? { tag: 'str', value: key };
  if (value === null || (typeof value === 'bigint' && value >= 2 ** 63)) {
    throw new BuildError('invalid-yaml', 'This cannot be a key without quotes. Quote it.', line);
  }
  if (tag !== 'float') {
    return String(value);
  }
  return Number.isFinite(value) ? formatFloat32(Number(value)) : key.toLowerCase().replace('+', '');
}
