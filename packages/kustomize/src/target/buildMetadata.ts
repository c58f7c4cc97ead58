/* The annotations that `buildMetadata` asks for. */
import { posix } from 'node:path';
import { isJsonObject, Json, JsonObject } from '@plumbline/model';
import { Kustomization } from '../config/loadKustomization';
import { fieldSpec } from '../fieldSpecs/FieldSpec';
import { apiVersionOf } from '../resources/ids';
import { annotation, withAnnotations } from '../resources/notes';
import { Resource, Step } from '../resources/Resource';
import { parseRepositoryAddress } from '../session/remote';
import { addEntry } from '../steps/entries';
import { fromJson } from '../yaml/fromJson';
import { spelling } from '../yaml/inspect';
import { printYaml } from '../yaml/printYaml';
import { stringNode } from '../yaml/write';
import { parseYaml11 } from '../yaml/yaml11';

/** Says which file or generator an object comes from. */
export const ORIGIN = 'config.kubernetes.io/origin';
/** Lists the transformers that an object went through. */
export const TRANSFORMATIONS = 'alpha.config.kubernetes.io/transformations';

const OWN_ANNOTATIONS = fieldSpec({ path: 'metadata/annotations', create: true });

/** The way from the folder being built to a file or folder. `undefined` in a build without `buildMetadata`. */
export type OriginPath = { path: string; repo?: string; ref?: string } | undefined;

/** One step further along such a way. */
export function extendOrigin(origin: OriginPath, reference: string): OriginPath {
  if (!origin) {
    return undefined;
  }
  const join = (...parts: string[]) => posix.join(...parts).replace(/(?<=.)\/$/, '');
  const remote = parseRepositoryAddress(reference);
  if (!remote) {
    return { ...origin, path: join(origin.path, reference) };
  }
  // For the top of a repository, kustomize gives away the name of its placeholder folder.
  const path = join('/', remote.path).slice(1) || 'notCloned';
  return { path, repo: remote.url, ...(remote.ref && { ref: remote.ref }) };
}

function print(value: Json): string {
  return printYaml(fromJson(value, 'yaml'));
}

function causeOf(resource: Resource) {
  return { by: 'buildMetadata', at: resource.facts.declaredAt };
}

function annotate(resource: Resource, key: string, text: string): Resource {
  return resource
    .edit(undefined, root => withAnnotations(root, []))
    .edit(causeOf(resource), root => withAnnotations(root, [[key, stringNode(text)]]));
}

/** Notes where an object comes from. */
export function withOrigin(resource: Resource, origin: JsonObject | undefined): Resource {
  return origin ? annotate(resource, ORIGIN, print(origin)) : resource;
}

/** Notes which file some objects come from. This alone leaves their other annotations as they are written. */
export function fromPath(resources: Resource[], path: OriginPath): Resource[] {
  if (path === undefined) {
    return resources;
  }
  const origin = stringNode(print(path));
  return resources.map(resource =>
    resource.edit(causeOf(resource), root => addEntry(root, OWN_ANNOTATIONS, ORIGIN, origin)),
  );
}

/** The origin of what a setting of a kustomization does. `kind` is the plugin behind that setting. */
export function settingOrigin(path: OriginPath, { fileName }: Kustomization, kind: string) {
  if (!path) {
    return undefined;
  }
  const { path: configuredIn, ...remote } = extendOrigin(path, fileName)!;
  const configuredBy = { apiVersion: 'builtin', kind };
  return configuredIn ? { ...remote, configuredIn, configuredBy } : undefined;
}

/** The origin of what a plugin does. */
export function pluginOrigin({ root, id }: Resource): JsonObject | undefined {
  const written = annotation(root, ORIGIN);
  const origin = written && parseYaml11(spelling(written));
  if (!isJsonObject(origin)) {
    return undefined;
  }
  const { kind, name, namespace } = id;
  const configuredBy = {
    apiVersion: apiVersionOf(id),
    kind,
    name,
    ...(namespace && { namespace }),
  };
  const { repo, ref } = origin;
  return {
    ...(repo && { repo }),
    ...(ref && { ref }),
    ...(origin.path && { configuredIn: origin.path }),
    configuredBy,
  };
}

/** Runs a transformer, and notes it on every object, changed or not. */
export function recorded(step: Step, origin: JsonObject | undefined): Step {
  if (!origin) {
    return step;
  }
  const entry = print([origin]);
  const note = (resource: Resource) =>
    annotation(resource.root, ORIGIN)
      ? annotate(
          resource,
          TRANSFORMATIONS,
          spelling(annotation(resource.root, TRANSFORMATIONS)) + entry,
        )
      : withOrigin(resource, origin);
  return resources => step(resources).map(note);
}
