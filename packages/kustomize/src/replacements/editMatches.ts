import type { Position } from '../contract';
import { compilePattern } from '../select/compilePattern';
import { Fields } from '../yaml/Fields';
import { child, describeNode, isNull } from '../yaml/inspect';
import { Node, NodeList, NodeMap, Scalar } from '../yaml/nodes';
import { parseIndex } from '../yaml/numbers';
import { printYaml } from '../yaml/printYaml';
import { untyped } from '../yaml/write';
import {
  exactIndex,
  isExactItemStep,
  isItemFilter,
  itemsAt,
  parseItemFilter,
  refuseStep,
} from './fieldPath';

/** What to do at the end of a path. */
interface PathEdit {
  /** The position is only valid during the call. */
  edit(field: Node, position: Position): Node;
  /** Makes what is missing, with this empty node at the end. */
  create?: Node;
  /** Takes steps literally: `[key=value]` is no pattern, and picks one item. */
  exact?: boolean;
  /** Counts the matches of the remaining steps within a string. */
  inString?(scalar: Scalar, steps: string[]): number;
}

/** Edits every field that a path of a replacement's target matches, and counts them. */
export function editMatches(
  root: Node,
  steps: string[],
  options: PathEdit,
): { node: Node; count: number } {
  const { edit, create, exact, inString } = options;
  const position: (string | number)[] = [];
  let count = 0;

  function visit(node: Node, depth: number): Node {
    if (depth === steps.length) {
      count++;
      return edit(node, position);
    }
    const step = steps[depth];
    const isItemStep = exact
      ? isExactItemStep(step)
      : isPosition(step) || isItemFilter(step) || step === '*';
    if (!isItemStep) {
      return visitField(node, depth);
    }
    const items = itemsAt(node, step);
    const edited = exact ? visitExactItem(items, depth) : visitItems(items, depth);
    // What is created in a null is lost.
    return node instanceof NodeList ? node.withItems(edited) : node;
  }

  function visitAt(key: string | number, node: Node, depth: number): Node {
    position.push(key);
    const edited = visit(node, depth);
    position.pop();
    return edited;
  }

  function visitField(node: Node, depth: number): Node {
    const step = steps[depth];
    if (step === '' || (!(node instanceof NodeMap) && !isNull(node))) {
      refuseStep(step, `needs a map that has it as a key, but finds ${describeNode(node)}`);
    }
    const field = child(node, step) ?? blank(depth);
    if (field instanceof Scalar && inString && depth + 1 < steps.length) {
      count += inString(field, steps.slice(depth + 1));
      return node;
    }
    const edited = field && visitAt(step, field, depth + 1);
    return edited && node instanceof NodeMap ? node.with(step, edited) : node;
  }

  function visitItems(items: readonly Node[], depth: number): Node[] {
    const step = steps[depth];
    if (step === '*') {
      return items.map((item, i) => visitAt(i, item, depth + 1));
    }
    if (isItemFilter(step)) {
      return visitFiltered(items, depth);
    }
    const index = Number(step);
    const item = items[index] ?? (index === items.length ? blank(depth) : undefined);
    return items.toSpliced(
      index,
      1,
      visitAt(index, item ?? refuseStep(step, 'is past the end of its list'), depth + 1),
    );
  }

  /** The value is a pattern that may match any part of a field as it is printed, quotes included. */
  function visitFiltered(items: readonly Node[], depth: number): Node[] {
    const [key, value] = parseItemFilter(steps[depth]);
    const matches = items.length > 0 || create ? compilePattern(value) : () => false;
    const visitIfMatching = (item: Node, index: number) => {
      const field = key === '' ? item : child(item, key);
      if (!field || !matches(printYaml(field).trim())) {
        return item;
      }
      // kustomize ignores the rest of the path after an item of a list of scalars.
      return visitAt(index, item, key === '' ? steps.length : depth + 1);
    };
    const countBefore = count;
    const edited = items.map(visitIfMatching);
    if (create && count === countBefore) {
      edited.push(visitIfMatching(newItem(key, value), items.length));
      if (count === countBefore) {
        refuseStep(steps[depth], 'creates an item that it does not match');
      }
    }
    return edited;
  }

  function visitExactItem(items: readonly Node[], depth: number): Node[] {
    const index = exactIndex(items, steps[depth]);
    if (index < 0 && create) {
      return [
        ...items,
        visitAt(items.length, newItem(...parseItemFilter(steps[depth])), depth + 1),
      ];
    }
    return items.map((item, i) => (i === index ? visitAt(i, item, depth + 1) : item));
  }

  /** What is created for the step at `depth`: whatever the next step can go into. */
  function blank(depth: number): Node | undefined {
    const next = steps[depth + 1];
    if (!create || !next) {
      return create;
    }
    return isPosition(next) || isItemFilter(next) ? new NodeList() : new NodeMap();
  }

  const node = visit(root, 0);
  return { node, count };
}

function isPosition(step: string): boolean {
  return (parseIndex(step) ?? -1) >= 0;
}

function newItem(key: string, value: string): Node {
  return key === '' ? untyped(value) : new NodeMap(new Fields().set(key, untyped(value)));
}
