import { BuildError, unlessRefused } from '../BuildError';
import { FieldOptions } from '../config/settings';
import type { Position } from '../contract';
import { ParseLimits } from '../yaml/Composer';
import { textOf, spelling } from '../yaml/inspect';
import { Node, NodeList, NodeMap, Scalar } from '../yaml/nodes';
import { rewrittenTwin, withoutTwins } from '../yaml/twins';
import { untyped } from '../yaml/write';
import { editMatches } from './editMatches';
import { parseEmbedded, printEmbedded } from './embeddedText';
import { lookUp, splitFieldPath } from './fieldPath';
import { HeldValue } from './HeldValue';

function refuse(message: string): never {
  throw new BuildError('transformer-failed', message);
}

/** Writes a replacement's value to all that one of a target's `fieldPaths` matches. `holdsValue` if `root` is the source. */
export function writeValue(
  root: NodeMap,
  fieldPath: string,
  held: HeldValue,
  holdsValue: boolean,
  options: FieldOptions,
  limits: ParseLimits,
  onLostEdit: () => void,
): NodeMap {
  const steps = splitFieldPath(fieldPath);
  const value = held.node;
  const create = options.create ? emptyLike(value) : undefined;
  const editText = (scalar: Scalar, rest: string[]) => {
    const document = parseEmbedded(scalar.text, limits);
    // Lines here are those of the text, and tie its comments to its entries.
    const edit = (field: Node) =>
      field instanceof Scalar
        ? field.respelled(spelling(value), field.tag, field.style)
        : withoutLines(value);
    return { ...editMatches(document.root, rest, { edit, create, inString }), document };
  };
  function inString(scalar: Scalar, rest: string[]): number {
    const { count } = editText(scalar, rest);
    if (count > 0) {
      onLostEdit();
    }
    return count;
  }

  const write = (field: Node, position: Position) => {
    const written = assign(field, held.node, options);
    if (holdsValue) {
      held.noteWrite(position, written);
    }
    return written;
  };

  const depth = steps.findIndex(
    (_, i) => i > 0 && unlessRefused(() => lookUp(root, steps.slice(0, i)).node) instanceof Scalar,
  );
  if (holdsValue && create && depth < 0) {
    // What is missing is made first, and so is part of a value that is copied into itself.
    held.follow(editMatches(root, steps, { edit: field => field, create, inString }).node);
  }
  const { node, count } =
    depth < 0
      ? // Behind a wildcard or a pattern, kustomize edits a copy of the text, and throws that away.
        editMatches(root, steps, { edit: write, create, inString })
      : editMatches(
          root,
          steps
            .slice(0, depth)
            .map(step => step.trim())
            .filter(Boolean),
          {
            exact: true,
            edit(field) {
              const edited = editText(field as Scalar, steps.slice(depth));
              const text =
                edited.count > 0
                  ? printEmbedded(edited.node, edited.document, spelling(field))
                  : missing();
              return retexted(field as Scalar, text, hasSecret(value) || hasSecret(field));
            },
          },
        );
  return count > 0 ? (node as NodeMap) : missing();

  function missing(): never {
    return refuse(
      `A replacement finds no field ${fieldPath}. Correct the path, or set options.create.`,
    );
  }
}

function withoutLines(node: Node): Node {
  if (node instanceof Scalar) {
    return new Scalar(node.text, node.tag, node.style);
  }
  return node instanceof NodeMap
    ? new NodeMap(node.map(withoutLines).fields, node.flow, undefined, node.odd)
    : new NodeList(node.items.map(withoutLines), node.flow);
}

function emptyLike(value: Node): Node {
  if (value instanceof Scalar) {
    return untyped('');
  }
  return value instanceof NodeMap ? new NodeMap() : new NodeList();
}

function hasSecret(node: Node): boolean {
  return node instanceof Scalar
    ? Boolean(node.marks.secret)
    : (node instanceof NodeMap ? node.fields.values() : node.items).some(hasSecret);
}

/** A scalar only gets new text, and keeps its type. A map or a list is replaced whole. */
function assign(field: Node, value: Node, { delimiter, index = 0 }: FieldOptions): Node {
  if (!(field instanceof Scalar)) {
    return delimiter ? refuse('A delimiter works only on a single value.') : withoutTwins(value);
  }
  if (!delimiter) {
    return retexted(field, spelling(value), hasSecret(value));
  }
  const parts = field.text.split(delimiter);
  parts.splice(Math.max(index, 0), index < 0 ? 0 : 1, textOf(value));
  return retexted(field, parts.join(delimiter), hasSecret(value) || hasSecret(field));
}

function retexted(field: Scalar, text: string, secret: boolean): Scalar {
  const marks = { tagWritten: field.marks.tagWritten, twin: rewrittenTwin(field), secret };
  return new Scalar(text, field.tag, field.style, 0, marks);
}
