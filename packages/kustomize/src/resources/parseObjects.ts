import { amending, BuildError } from '../BuildError';
import { noteSchemaComments } from '../patches/schemaComments';
import { limitExceeded } from '../session/Budget';
import { ParseLimits } from '../yaml/Composer';
import { decodeText, utf16Encoding } from '../yaml/decodeText';
import { fromJson } from '../yaml/fromJson';
import { child, isEmpty, isNull, nodeAt, textOf } from '../yaml/inspect';
import { Node, NodeList, NodeMap, Scalar } from '../yaml/nodes';
import { countLines, parseDocument } from '../yaml/parseDocument';
import { toJson } from '../yaml/toJson';

/** The Kubernetes objects in some text. */
export interface ParsedObjects {
  roots: NodeMap[];
  /** In the unit of the `values` limit. */
  size: number;
  /** Where content starts that kustomize drops without a word. */
  dropped: { line: number; message: string }[];
}

interface Part {
  text: string;
  line: number;
}

const DROPPED_IN_UTF16 =
  'kustomize reads only the first document of a UTF-16 file, and drops the rest. Save the file as UTF-8.';
const DROPPED =
  'kustomize takes the document to end before this line, and drops the rest of it. Check the indentation, or put a line of --- here.';
const DROPPED_AS_LIST =
  'kustomize takes an object whose kind ends in List, and that has items, for a list of objects, and drops the object itself. If it is a custom resource, leave items out here, and add them with a patch.';
const WRAPPERS = ['List', 'ResourceList'];

/** Reads a file of objects or merge patches. */
export function parseObjectsFile(bytes: Uint8Array, limits: ParseLimits): ParsedObjects {
  const text = decodeText(bytes);
  // kustomize looks for separators before it decodes, and so finds none in UTF-16.
  return utf16Encoding(bytes)
    ? parseParts([{ text, line: 1 }], limits, DROPPED_IN_UTF16)
    : parseObjects(text, limits);
}

/** Reads objects or merge patches from text. */
export function parseObjects(text: string, limits: ParseLimits): ParsedObjects {
  return parseParts(split(text.replaceAll('\r\n', '\n')), limits, DROPPED);
}

/** Any line that starts with three dashes separates documents, whatever YAML says. */
function split(text: string): Part[] {
  const parts: Part[] = [];
  let start = 0;
  let line = 1;
  const separators = text.includes('\n---') ? text.matchAll(/\n---[^\n]*\n/g) : [];
  for (const { 0: separator, index } of separators) {
    const part = text.slice(start, index + 1);
    parts.push({ text: part, line });
    line += countLines(part) + 1;
    if (!/^\n---\s*(?:#|$)/.test(separator)) {
      const message = 'Only a comment may follow --- on its line. Move the rest to the next line.';
      throw new BuildError('invalid-yaml', message, line - 1);
    }
    start = index + separator.length;
  }
  return [...parts, { text: text.slice(start), line }];
}

function parseParts(parts: Part[], limits: ParseLimits, message: string): ParsedObjects {
  const dropped: ParsedObjects['dropped'] = [];
  let size = 0;
  const documents = parts.map(({ text, line }) => {
    const { root, droppedLine } = parseDocument(text, 'resources', limits, line);
    if (droppedLine) {
      dropped.push({ line: droppedLine, message });
    }
    size += root.size;
    if (size > limits.values) {
      throw limitExceeded('values', limits.values, line);
    }
    noteSchemaComments(root, text, line);
    return root;
  });
  return { roots: expandLists(objectsAmong(documents), dropped), size, dropped };
}

/** A `List` that is a text's only document stands for its items, as they are written. */
function objectsAmong(documents: Node[]): NodeMap[] {
  const [first] = documents;
  const items = child(first, 'items');
  const isWrapper =
    documents.length === 1 &&
    WRAPPERS.includes(textOf(child(first, 'kind'))) &&
    (items ?? child(first, 'functionConfig'));
  if (isWrapper && items instanceof NodeMap && !isEmpty(items)) {
    refuseItems(items);
  }
  const unwrapped = items instanceof NodeList ? items.items : [];
  return (isWrapper ? unwrapped : documents).filter(node => !isEmpty(node)).map(checkObject);
}

/** The items of any other list go through JSON, and to the end of the file. */
function expandLists(objects: NodeMap[], dropped: ParsedObjects['dropped']): NodeMap[] {
  const roots: NodeMap[] = [];
  for (const object of objects) {
    if (!textOf(object.get('kind')).endsWith('List') || !object.get('items')) {
      roots.push(object);
      continue;
    }
    if (!WRAPPERS.includes(textOf(object.get('kind'))) && nodeAt(object, ['metadata', 'name'])) {
      dropped.push({ line: object.line, message: DROPPED_AS_LIST });
    }
    const items = child(throughJson(object), 'items');
    if (items instanceof NodeList) {
      items.items.forEach(item => objectsAmong([item]).forEach(inner => objects.push(inner)));
    } else if (items && !isNull(items)) {
      refuseItems(items);
    }
  }
  return roots;
}

function throughJson(list: NodeMap): Node {
  return amending(
    () => fromJson(toJson(list, { direct: true }), 'json', list),
    error => {
      error.line = nodeAt(list, error.field ?? [])?.line;
      error.field = undefined;
    },
  );
}

function refuseItems(items: Node): never {
  throw new BuildError('invalid-resource', 'The items of a List must be a list.', items.line);
}

/** Fails unless a node has what kustomize asks of an object: a kind and a name. */
export function checkObject(node: Node): NodeMap {
  const refuse = (message: string) => new BuildError('invalid-resource', message, node.line);
  if (node instanceof Scalar || node instanceof NodeList) {
    throw refuse('This is no Kubernetes object. Take the file off the list, or correct it.');
  }
  const kind = textOf(node.get('kind'));
  if (kind === '') {
    throw refuse('This document has no kind. Add one, or take the file off the list.');
  }
  if (!kind.endsWith('List') && textOf(nodeAt(node, ['metadata', 'name'])) === '') {
    throw refuse(`This ${kind} has no metadata.name. Add one.`);
  }
  return node;
}
