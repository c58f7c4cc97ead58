import { BuildError } from '../BuildError';
import type { Location } from '../contract';
import { editFields } from '../fieldSpecs/editFields';
import { FieldSpec } from '../fieldSpecs/FieldSpec';
import { NameReference } from '../fieldSpecs/TransformerConfig';
import { Gvk, matchesGvk } from '../resources/ids';
import { derived } from '../resources/metadata';
import { Resource, Step } from '../resources/Resource';
import { explain } from '../trace/explain';
import { child, isNull, spelling } from '../yaml/inspect';
import { Node, NodeList, NodeMap, Scalar } from '../yaml/nodes';
import { overwrite, setField } from '../yaml/write';
import { Mention, Referents } from './Referents';

type Rule = { spec: FieldSpec; kind: Gvk };

type RulesByKind = Map<string, Rule[]>;

/** Nearly every build has the default references. Any text can be a kind, so there is a bound. */
const knownRules = new WeakMap<readonly NameReference[], RulesByKind>();
const MOST_KINDS = 2000;

/** Points each field that names another object at that object's final name. */
export function followRenames(references: readonly NameReference[]): Step {
  const known = knownRules.get(references);
  const rulesByKind: RulesByKind = known && known.size < MOST_KINDS ? known : new Map();
  knownRules.set(references, rulesByKind);
  const rulesFor = ({ originalId: id }: Resource) => {
    const key = `${id.version.length} ${id.group}/${id.version}${id.kind}`;
    let rules = rulesByKind.get(key);
    if (!rules) {
      rules = references.flatMap(kind =>
        kind.referrers.filter(spec => matchesGvk(id, spec)).map(spec => ({ spec, kind })),
      );
      rulesByKind.set(key, rules);
    }
    return rules;
  };

  return resources => {
    const referents = new Referents(resources);
    return resources.map(resource => {
      const rules = rulesFor(resource);
      return rules.length > 0 ? updateReferrer(resource, rules, referents) : resource;
    });
  };
}

function updateReferrer(resource: Resource, rules: Rule[], referents: Referents): Resource {
  const find = resource.examine(() => referents.seenFrom(resource));
  const origins = new Map<string, Location | undefined>();

  /** The referent's name or namespace, to be written over `old`. */
  function copy(referent: Resource, key: 'name' | 'namespace'): Scalar {
    if (referent.history) {
      origins.set(referent.id[key], explain(referent.history, ['metadata', key]).at(-1)?.at);
    }
    return derived(child(referent.root.get('metadata'), key), referent.id[key]);
  }

  function update(field: Node, kinds: Mention['kinds'], path: string): Node {
    if (field instanceof Scalar) {
      const referent = isNull(field)
        ? undefined
        : find({ name: field.text, kinds, takesNamespace: false });
      return referent && referent.id.name !== field.text
        ? overwrite(field, copy(referent, 'name'))
        : field;
    }
    if (field instanceof NodeList || !field.get('name')) {
      throw new BuildError(
        'invalid-resource',
        `${path} must hold names, or maps that have a name.`,
      );
    }
    const namespace = field.get('namespace') && spelling(field.get('namespace'));
    const referent = find({
      name: spelling(field.get('name')),
      namespace,
      kinds,
      takesNamespace: true,
    });
    return (['name', 'namespace'] as const).reduce(
      (map: NodeMap, key) =>
        referent?.id[key] && referent.id[key] !== spelling(map.get(key))
          ? setField(map, key, copy(referent, key))
          : map,
      field,
    );
  }

  const locate = (node: Node) => origins.get(spelling(node));
  return resource.edit({ by: 'nameReference', at: resource.facts.declaredAt, locate }, original =>
    rules.reduce(
      (root, { spec, kind }) =>
        editFields(root, spec, undefined, field => {
          const kinds = [kind, ...roleKind(root, spec)];
          return field instanceof NodeList
            ? field.map(item => update(item, kinds, spec.path))
            : update(field, kinds, spec.path);
        }),
      original,
    ),
  );
}

/** A binding says itself whether it means a Role or a ClusterRole. */
function roleKind(root: NodeMap, { path }: FieldSpec): Partial<Gvk>[] {
  const [group, kind] = ['apiGroup', 'kind'].map(key => child(root.get('roleRef'), key));
  return path.endsWith('roleRef/name') && group && kind
    ? [{ group: spelling(group), kind: spelling(kind) }]
    : [];
}
