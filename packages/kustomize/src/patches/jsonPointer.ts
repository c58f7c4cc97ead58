import { BuildError } from '../BuildError';
import { child } from '../yaml/inspect';
import { Node, NodeList, NodeMap } from '../yaml/nodes';
import { parseIndex } from '../yaml/numbers';

/** What is done at the end of a pointer. */
type Change = { kind: 'add' | 'replace'; value: Node } | { kind: 'remove' };

function refuse(pointer: string, reason: string): never {
  throw new BuildError('patch-failed', `The JSON patch does not apply at ${pointer}: ${reason}.`);
}

/** As in kustomize, whatever is before the first slash means nothing. */
function stepsOf(pointer: string): string[] {
  const [, ...steps] = pointer.split('/');
  return steps.length > 0
    ? steps.map(step => step.replace(/~[01]/g, escape => (escape === '~0' ? '~' : '/')))
    : refuse(JSON.stringify(pointer), 'a path has to start with a slash');
}

/** A negative position counts from the end. */
function positionIn(length: number, step: string, pointer: string): number {
  const index = parseIndex(step) ?? refuse(pointer, `${step} is no position, but a list is there`);
  return index >= -length && index < length
    ? (index + length) % length
    : refuse(pointer, `the list is too short for position ${step}`);
}

function enter(node: Node | undefined, step: string, pointer: string): Node | undefined {
  if (node instanceof NodeList) {
    return node.items[positionIn(node.items.length, step, pointer)];
  }
  return child(requireContainer(node, pointer), step);
}

function requireContainer(node: Node | undefined, pointer: string): NodeMap | NodeList {
  return node instanceof NodeMap || node instanceof NodeList
    ? node
    : refuse(pointer, 'a map or list on the way there is missing. Add that first');
}

/** The node that a pointer leads to. Only the last key may be missing. */
export function readPointer(root: Node, pointer: string): Node | undefined {
  return stepsOf(pointer).reduce(
    (node: Node | undefined, step) => enter(node, step, pointer),
    root,
  );
}

/** Makes a change. Unlike in RFC 6902, `replace` adds a key that is missing. */
export function changeAtPointer(root: Node, pointer: string, change: Change): Node {
  const steps = stepsOf(pointer);

  function visit(node: Node | undefined, depth: number): Node {
    const container = requireContainer(node, pointer);
    const step = steps[depth];
    const here: Change =
      depth < steps.length - 1
        ? { kind: 'replace', value: visit(enter(container, step, pointer), depth + 1) }
        : change;
    if (container instanceof NodeList) {
      return container.withItems(changeItems(container.items, step, here, pointer));
    }
    if (here.kind === 'remove' && !container.get(step)) {
      refuse(pointer, 'there is nothing to remove');
    }
    const changed = container.with(step, here.kind === 'remove' ? undefined : here.value);
    const quoted = new Map(container.odd?.quoted).set(step, 'double');
    return new NodeMap(changed.fields, false, changed.lineage, { quoted });
  }

  return visit(root, 0);
}

function changeItems(
  items: readonly Node[],
  step: string,
  change: Change,
  pointer: string,
): Node[] {
  if (change.kind === 'add') {
    const index = step === '-' ? items.length : positionIn(items.length + 1, step, pointer);
    return items.toSpliced(index, 0, change.value);
  }
  const index = positionIn(items.length, step, pointer);
  return change.kind === 'remove' ? items.toSpliced(index, 1) : items.with(index, change.value);
}
