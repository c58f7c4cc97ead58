import { BuildError } from '../BuildError';
import { describeNode, isNull, spelling } from '../yaml/inspect';
import { Node, NodeList, NodeMap, Scalar, Tag } from '../yaml/nodes';
import { FieldSpec } from './FieldSpec';

/** What a transformer makes where a field spec says `create`: a map, or a scalar with this tag. */
type Creation = 'map' | Tag;

interface Walk {
  spec: FieldSpec;
  creation: Creation | undefined;
  edit(field: Node): Node;
}

/** Steps that kustomize takes for a position in a list, although it is at a map. */
const NOT_A_KEY = /^(?:|[-+]?\d+|[-*]|\[.*\])$/;

/** Applies `edit` to each field that a spec leads to. A list on the way stands for all of its items. */
export function editFields(
  root: NodeMap,
  spec: FieldSpec,
  creation: Creation | undefined,
  edit: (field: Node) => Node,
): NodeMap {
  return visitMap({ spec, creation, edit }, root, 0);
}

function visit(walk: Walk, node: Node, depth: number): Node {
  const { steps, path } = walk.spec;
  if (depth === steps.length) {
    return walk.edit(node);
  }
  if (node instanceof NodeList) {
    return visitList(walk, node, depth);
  }
  if (node instanceof NodeMap) {
    return visitMap(walk, node, depth);
  }
  if (!isNull(node)) {
    const way = steps.slice(0, depth).map(step => step.text);
    refuse(`${way.join('/')} must be a map or a list, as ${path} is looked up in it.`);
  }
  return node;
}

function visitList(walk: Walk, list: NodeList, depth: number): NodeList {
  return list.map(item => visit(walk, item, depth));
}

function visitMap(walk: Walk, map: NodeMap, depth: number): NodeMap {
  const { spec, creation } = walk;
  const { key, isList } = spec.steps[depth];
  if (spec.at && NOT_A_KEY.test(key)) {
    refuse(
      `The field spec ${spec.path} has a step that is no key. Name keys only: lists are entered by themselves.`,
    );
  }
  const old = map.get(key);
  let field = old;
  if (isList) {
    field = field && isNull(field) ? new NodeList() : field;
  } else if (spec.create && creation && isNull(field)) {
    field = created(depth === spec.steps.length - 1 ? creation : 'map', field);
  }
  const edited = field && visit(walk, field, depth + 1);
  return edited === old ? map : map.with(key, edited);
}

/** A null that becomes something else keeps its text. */
function created(creation: Creation, old: Node | undefined): Node {
  if (creation === 'map') {
    return new NodeMap(undefined, false, { line: 0, nullText: spelling(old) });
  }
  return old instanceof Scalar ? new Scalar(old.text, creation) : new Scalar('', 'none');
}

function refuse(message: string): never {
  throw new BuildError('transformer-failed', message);
}

/** The field as a scalar. `what` names it in the error. */
export function requireScalar(field: Node, what: string): Scalar {
  return field instanceof Scalar
    ? field
    : refuse(`${what} must be a single value, but is ${describeNode(field)}.`);
}
