import { Kustomization } from '../config/loadKustomization';
import { at, placedIn } from '../config/Place';
import { defaultConfig } from '../fieldSpecs/defaultConfig';
import { readConfiguration } from '../fieldSpecs/readConfiguration';
import { readCrds } from '../fieldSpecs/readCrds';
import { EMPTY_CONFIG, mergeConfigs, TransformerConfig } from '../fieldSpecs/TransformerConfig';
import { Session } from '../session/Session';

/** The field specs of a kustomization: those of its bases, the defaults, its `configurations` and its `crds`. */
export function configure(
  session: Session,
  { settings, place, directory }: Kustomization,
  inherited: TransformerConfig,
): TransformerConfig {
  const readAll = (name: 'configurations' | 'crds', read: typeof readCrds) =>
    placedIn(settings[name], place, name).reduce(
      (config, [path, here]) =>
        at(here, () => mergeConfigs(config, read(session, session.files.file(directory, path)))),
      EMPTY_CONFIG,
    );
  return at(place, () => {
    const own = mergeConfigs(defaultConfig(), readAll('configurations', readConfiguration));
    return mergeConfigs(mergeConfigs(inherited, own), readAll('crds', readCrds));
  });
}
