import { JsonObject, parseJson, stringifyJson } from '@plumbline/model';
import { BuildError } from '../BuildError';
import type { BuildRequest } from '../contract';
import { File } from '../session/Files';
import { Session } from '../session/Session';
import { Place, RewrittenPlace } from './Place';
import { readSettingsFile } from './readSettingsFile';
import { kustomization, KustomizationSettings } from './settings';
import { LENIENT, readShape, STRICT } from './shapes';

/** The names that a folder's kustomization file may have. */
export const KUSTOMIZATION_FILE_NAMES: readonly string[] = [
  'kustomization.yaml',
  'kustomization.yml',
  'Kustomization',
];

/** A folder's kustomization, checked. */
export interface Kustomization {
  settings: KustomizationSettings;
  place: Place;
  directory: string;
  fileName: string;
  isComponent: boolean;
}

const VERSIONS = new Map([
  ['Kustomization', 'kustomize.config.k8s.io/v1beta1'],
  ['Component', 'kustomize.config.k8s.io/v1alpha1'],
]);

/** These are folded into other settings before kustomize asks whether anything is set. */
const FOLDED = ['bases', 'imageTags', 'helmChartInflationGenerator'];

/** Reads the kustomization of a folder, or what `rewrite` makes of it. */
export function loadKustomization(
  session: Session,
  directory: string,
  rewrite?: BuildRequest['rewrite'],
): Kustomization {
  const [fileName = KUSTOMIZATION_FILE_NAMES[0], file] = findFile(session, directory) ?? [];
  const written = file && readSettingsFile(session, file);
  let read = written && { value: written.value, place: written.place };
  if (rewrite) {
    const before = read && {
      value: readShape(kustomization, read.value, LENIENT, read.place) as JsonObject,
      place: read.place,
    };
    const value = rewrite(before && parseJson<JsonObject>(stringifyJson(before.value)));
    read = { value, place: new RewrittenPlace(value, before) };
  }
  if (!read) {
    const folder = session.files.display(directory) || 'the top folder';
    const message = `There is no kustomization.yaml in ${folder}. Add one, or name files and not the folder.`;
    throw new BuildError('path-not-found', message);
  }
  const settings = readShape(kustomization, read.value, STRICT, read.place);
  check(settings, read.place);
  return {
    settings,
    place: read.place,
    directory,
    fileName,
    isComponent: settings.kind === 'Component',
  };
}

function findFile({ files }: Session, directory: string): [string, File] | undefined {
  const found = KUSTOMIZATION_FILE_NAMES.map(name => [
    name,
    files.findFile(directory, name),
  ]).filter((named): named is [string, File] => named[1] !== undefined);
  if (found.length > 1) {
    const message = `A folder has both ${found[0][0]} and ${found[1][0]}. Remove one.`;
    throw new BuildError('invalid-kustomization', message, found[1][1].source(1));
  }
  return found[0];
}

function check({ apiVersion, kind, ...rest }: KustomizationSettings, place: Place): void {
  const refuse = (message: string, at: Place) => {
    throw new BuildError('invalid-kustomization', message, at.location);
  };
  const isSet = ([name, value]: [string, unknown]) =>
    value !== '' && !(FOLDED.includes(name) && Array.isArray(value) && value.length === 0);
  if (!Object.entries(rest).some(isSet)) {
    refuse('The kustomization is empty. Write resources: [] if it is to build nothing.', place);
  }
  const version = VERSIONS.get(kind || 'Kustomization');
  if (!version) {
    refuse('kind must be Kustomization or Component.', place.at('kind'));
  }
  if (apiVersion && apiVersion !== version) {
    refuse(
      `apiVersion must be ${version} for a ${kind || 'Kustomization'}.`,
      place.at('apiVersion'),
    );
  }
  for (const name of ['helmCharts', 'helmChartInflationGenerator'] as const) {
    if (rest[name]?.length) {
      const message = `${name} runs Helm, which Flux does not allow either. Use a HelmRelease.`;
      throw new BuildError('unsupported', message, place.at(name).location);
    }
  }
}
