import { at, placedIn } from '../config/Place';
import { generate, Generated } from '../generators/generate';
import { generatorPlugin } from '../plugins/generatorPlugin';
import { pluginOrigin, settingOrigin, withOrigin } from './buildMetadata';
import type { Layer } from './Layer';

/** What the generators of a kustomization make, in kustomize's order. */
export function* runGenerators(layer: Layer): Iterable<Generated> {
  const { kustomization } = layer;
  const { settings, place } = kustomization;
  const noted = (made: Generated, origin: ReturnType<typeof pluginOrigin>) => ({
    ...made,
    resource: withOrigin(made.resource, origin),
  });
  const shared = [settings.generatorOptions, place.at('generatorOptions')] as const;
  for (const [kind, by] of [
    ['ConfigMap', 'configMapGenerator'],
    ['Secret', 'secretGenerator'],
  ] as const) {
    for (const [entry, here] of placedIn(settings[by], place, by)) {
      const made = at(here, () => generate(layer, { kind, entry, place: here, by, shared }));
      yield noted(made, settingOrigin(layer.origin, kustomization, `${kind}Generator`));
    }
  }
  for (const config of layer.pluginConfigs('generators')) {
    yield noted(generatorPlugin(layer, config), pluginOrigin(config));
  }
}
