import { Kustomization } from '../config/loadKustomization';
import { at, Place, placed, placedIn, placedStep } from '../config/Place';
import { TransformerConfig } from '../fieldSpecs/TransformerConfig';
import { Step } from '../resources/Resource';
import { Scope } from '../session/Session';
import { addAffix } from '../steps/affix';
import { addEntries, addLabels } from '../steps/entries';
import { setImage } from '../steps/images';
import { setNamespace } from '../steps/namespace';
import {
  legacyJsonPatch,
  legacyMergePatches,
  patch,
  readLegacyMergePatches,
} from '../steps/patches';
import { replacements } from '../steps/replacements';
import { setReplicas } from '../steps/replicas';

/** A step, with the name of kustomize's plugin for it. */
type Transformer = [plugin: string, step: Step];

/** Most bases have only these settings. */
const TRANSFORM_NOTHING = new Set([
  'apiVersion',
  'kind',
  'resources',
  'components',
  'configMapGenerator',
  'secretGenerator',
  'generatorOptions',
]);

/** What the settings of a kustomization do to its objects, in kustomize's order. */
export function transformersOf(
  scope: Scope,
  { settings, place }: Kustomization,
  config: TransformerConfig,
): Transformer[] {
  if (Object.keys(settings).every(name => TRANSFORM_NOTHING.has(name))) {
    return [];
  }
  type Name = keyof typeof settings;
  const isSet = (name: Name) =>
    settings[name] !== undefined && Object.keys(settings[name]).length > 0;
  const cause = (by: Name) => ({ by, at: place.at(by).location });
  const one = (
    plugin: string,
    name: Name,
    make: (place: Place) => Step,
    wanted = isSet(name),
  ): Transformer[] =>
    wanted ? [[plugin, placedStep(place.at(name), () => make(place.at(name)))]] : [];
  const each = <T>(
    plugin: string,
    name: Name,
    entries: T[] | undefined,
    make: (entry: T, place: Place) => Step,
  ) =>
    placedIn(entries, place, name).map(([entry, here]): Transformer => [
      plugin,
      placedStep(here, () => make(entry, here)),
    ]);
  const {
    namespace = '',
    namePrefix = '',
    nameSuffix = '',
    commonLabels = {},
    commonAnnotations = {},
  } = settings;

  return [
    ...one('PatchStrategicMergeTransformer', 'patchesStrategicMerge', list => {
      const patches = placed(settings.patchesStrategicMerge, list).flatMap(([entry, here]) =>
        at(here, () => readLegacyMergePatches(scope, entry, here)),
      );
      return legacyMergePatches(scope, patches, list, 'patchesStrategicMerge');
    }),
    ...each('PatchTransformer', 'patches', settings.patches, (entry, here) =>
      patch(scope, entry, here, 'patches'),
    ),
    ...one('NamespaceTransformer', 'namespace', () =>
      setNamespace({ namespace, specs: config.namespace }, cause('namespace')),
    ),
    ...one('PrefixTransformer', 'namePrefix', () =>
      addAffix('prefix', namePrefix, config.namePrefix, cause('namePrefix')),
    ),
    ...one('SuffixTransformer', 'nameSuffix', () =>
      addAffix('suffix', nameSuffix, config.nameSuffix, cause('nameSuffix')),
    ),
    ...each('LabelTransformer', 'labels', settings.labels, (entry, here) =>
      addLabels(entry, config, here),
    ),
    ...one(
      'LabelTransformer',
      'commonLabels',
      here => addEntries(commonLabels, config.commonLabels, here, 'commonLabels'),
      isSet('commonLabels') || isSet('labels'),
    ),
    ...one('AnnotationsTransformer', 'commonAnnotations', here =>
      addEntries(commonAnnotations, config.commonAnnotations, here, 'commonAnnotations'),
    ),
    ...each(
      'PatchJson6902Transformer',
      'patchesJson6902',
      settings.patchesJson6902,
      (entry, here) => legacyJsonPatch(scope, entry, here, 'patchesJson6902'),
    ),
    ...each('ReplicaCountTransformer', 'replicas', settings.replicas, (entry, here) =>
      setReplicas(entry, config.replicas, here, 'replicas'),
    ),
    ...(['images', 'imageTags'] as const).flatMap(name =>
      each('ImageTagTransformer', name, settings[name], (entry, here) =>
        setImage(scope, entry, config.images, here, name),
      ),
    ),
    ...one('ReplacementTransformer', 'replacements', list =>
      replacements(scope, settings.replacements ?? [], list, 'replacements'),
    ),
  ];
}
