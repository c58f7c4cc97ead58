import { BuildError } from '../BuildError';
import { editFields, requireScalar } from '../fieldSpecs/editFields';
import { FieldSpec, fieldSpec } from '../fieldSpecs/FieldSpec';
import { apiVersionOf, CLUSTER_SCOPE, matchesGvk } from '../resources/ids';
import { readNote, rememberId } from '../resources/notes';
import { Resource, Step } from '../resources/Resource';
import { requireDistinct } from '../resources/ResourceSet';
import { Cause } from '../trace/explain';
import { isEmpty, isNull, textOf } from '../yaml/inspect';
import { Node, NodeList, NodeMap, Scalar } from '../yaml/nodes';
import { overwrite, untyped } from '../yaml/write';

/** Which subjects of a role binding move along, by the field that tells and its value. */
export const SUBJECT_MODES = new Map([
  ['defaultOnly', ['name', 'default']],
  ['allServiceAccounts', ['kind', 'ServiceAccount']],
  ['none', []],
]);

/** How to set a namespace. */
interface NamespaceOptions {
  namespace: string;
  specs: readonly FieldSpec[];
  unsetOnly?: boolean;
  /** One of {@link SUBJECT_MODES}. */
  subjects?: string;
}

const OWN_NAMESPACE = fieldSpec({ path: 'metadata/namespace', create: true });
const isBinding = (kind: string) => kind === 'RoleBinding' || kind === 'ClusterRoleBinding';

/** Puts all objects into a namespace. */
export function setNamespace(options: NamespaceOptions, cause: Cause): Step {
  return resources =>
    requireDistinct(
      resources.map(resource =>
        readNote(resource.root, 'helm-generated').join() === 'true'
          ? resource
          : moveToNamespace(
              resource.edit(undefined, root => rememberId(root, resource.id)),
              options,
              cause,
            ),
      ),
    );
}

/** Puts one object into a namespace, without noting where it was. */
export function moveToNamespace(
  resource: Resource,
  options: NamespaceOptions,
  cause: Cause,
): Resource {
  const { id } = resource;
  const write = (field: Node) =>
    options.unsetOnly && !isEmpty(field) && textOf(field) !== ''
      ? field
      : overwrite(requireScalar(field, 'A namespace'), new Scalar(options.namespace, 'str'));
  const applies = (spec: FieldSpec) =>
    matchesGvk(id, spec) &&
    spec.path !== OWN_NAMESPACE.path &&
    (spec.path !== 'metadata/name' || apiVersionOf(id) === 'v1') &&
    !(spec.path === 'subjects/namespace' && isBinding(spec.kind));

  return resource.edit(cause, original => {
    let root =
      id.scope === CLUSTER_SCOPE ? original : editFields(original, OWN_NAMESPACE, 'str', write);
    if (isBinding(id.kind)) {
      root = moveSubjects(root, options.subjects || 'defaultOnly', write);
    }
    return options.specs
      .filter(applies)
      .reduce((result, spec) => editFields(result, spec, 'str', write), root);
  });
}

function moveSubjects(root: NodeMap, mode: string, write: (field: Node) => Node): NodeMap {
  const [key, value] = SUBJECT_MODES.get(mode) ?? [];
  const subjects = root.get('subjects');
  if (!key || isNull(subjects)) {
    return root;
  }
  const refuse = () => {
    throw new BuildError('transformer-failed', 'subjects must be a list of maps.');
  };
  const moved = (subjects instanceof NodeList ? subjects : refuse()).map(subject => {
    if (!(subject instanceof NodeMap)) {
      return isNull(subject) ? subject : refuse();
    }
    const field = subject.get(key);
    return field && textOf(requireScalar(field, `A subject's ${key}`)) === value
      ? subject.with('namespace', write(subject.get('namespace') ?? untyped('')))
      : subject;
  });
  return root.with('subjects', moved);
}
