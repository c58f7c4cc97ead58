import { BuildError } from '../BuildError';
import { Place } from '../config/Place';
import { LabelEntry } from '../config/settings';
import { editFields } from '../fieldSpecs/editFields';
import { FieldSpec, fieldSpec, mergeFieldSpecs, readFieldSpecs } from '../fieldSpecs/FieldSpec';
import { TransformerConfig } from '../fieldSpecs/TransformerConfig';
import { matchesGvk } from '../resources/ids';
import { Step } from '../resources/Resource';
import { describeNode, isNull } from '../yaml/inspect';
import { NodeMap, Scalar } from '../yaml/nodes';
import { asTwin } from '../yaml/twins';
import { setField } from '../yaml/write';

/** An object's own labels, without those of its templates and selectors. */
export const OWN_LABELS = fieldSpec({ path: 'metadata/labels', create: true });

/** Adds labels or annotations to each map that `specs` lead to. */
export function addEntries(
  entries: Record<string, string>,
  specs: readonly FieldSpec[],
  place: Place,
  by: string,
): Step {
  const causes = Object.keys(entries)
    .sort()
    .map(key => [key, { by, at: place.at(key).location }] as const);
  return resources =>
    resources.map(original => {
      const matching = specs.filter(spec => matchesGvk(original.id, spec));
      const isOnePlace = matching.length === 1 && matching[0].steps[0].text === 'metadata';
      return causes.reduce((resource, [key, cause]) => {
        const value = new Scalar(entries[key], 'str');
        const twin = isOnePlace ? value : asTwin(value);
        return resource.edit(cause, root =>
          matching.reduce((result, spec) => addEntry(result, spec, key, value, twin), root),
        );
      }, original);
    });
}

/** Sets a key in each map that `spec` leads to: to `twin` where the key is new. */
export function addEntry(
  root: NodeMap,
  spec: FieldSpec,
  key: string,
  value: Scalar,
  twin = value,
): NodeMap {
  return editFields(root, spec, 'map', map => {
    if (map instanceof NodeMap) {
      return setField(map, key, map.get(key) ? value : twin);
    }
    if (isNull(map)) {
      return map;
    }
    throw new BuildError(
      'transformer-failed',
      `${spec.path} must be a map, but is ${describeNode(map)}.`,
    );
  });
}

/** An entry of `labels`. */
export function addLabels(entry: LabelEntry, config: TransformerConfig, place: Place): Step {
  const templates = entry.includeTemplates ? config.templateLabels : [];
  const specs = [
    config.labels,
    ...(entry.includeSelectors ? [config.commonLabels] : [templates, [OWN_LABELS]]),
  ];
  const own: readonly FieldSpec[] = readFieldSpecs(entry.fields, place.at('fields'));
  return addEntries(
    entry.pairs ?? {},
    specs.reduce(mergeFieldSpecs, own),
    place.at('pairs'),
    'labels',
  );
}
