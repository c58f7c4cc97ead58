import { BuiltObject } from '@plumbline/kustomize';
import { describeRef, formatFieldPath, Problem } from '@plumbline/model';
import { ProblemError } from '../ProblemError';
import { refOf } from '../render/objectRef';
import { RenderedObject } from '../render/types';
import { inheritOpacity } from '../secrets/inheritOpacity';
import { markSecrets } from '../secrets/markSecrets';
import { OpaqueValue, Tracked, TrackedObject } from '../secrets/OpaqueValue';
import { isTrackedObject, opaqueParts, textAt } from '../secrets/tracked';
import { unknownSuffixes } from '../secrets/unknownSuffixes';
import { labelWarnings } from './labels';
import { Substitution, SubstitutionError } from './postBuild/substitute';
import { Variables } from './postBuild/variables';

/** What Flux does to an owner's objects after kustomize. */
export interface Finish {
  /** The owner's two labels and `spec.commonMetadata`. */
  labels: TrackedObject;
  annotations: TrackedObject;
  variables?: Variables;
  /** The opaque parts of the spec that kustomize was given. */
  inherited: OpaqueValue[];
}

/** An owner's objects, as Flux applies them. */
export interface FinishedObjects {
  objects: RenderedObject[];
  /** For each object, its place in kustomize's output. */
  builtIndexes: Map<RenderedObject, number>;
  hasUnknownValues: boolean;
  problems: Problem[];
}

/** Hides secrets, substitutes variables and stamps metadata. Throws a `ProblemError` where Flux would fail. */
export function finishObjects(built: readonly BuiltObject[], finish: Finish): FinishedObjects {
  const substitution = finish.variables && new Substitution(finish.variables);
  const withUnknownSuffixes = unknownSuffixes(built);
  const resolve = (manifest: TrackedObject) =>
    withUnknownSuffixes(substitution?.apply(manifest) ?? manifest);
  const builtIndexes = new Map<RenderedObject, number>();
  built.forEach((object, index) => {
    const finished = finishObject(object, finish, resolve);
    if (
      finished.ref.group !== 'kustomize.config.k8s.io' ||
      finished.ref.kind.toLowerCase() !== 'kustomization'
    ) {
      builtIndexes.set(finished, index);
    }
  });
  const objects = [...builtIndexes.keys()];
  return {
    objects,
    builtIndexes,
    hasUnknownValues: objects.some(({ manifest }) =>
      opaqueParts(manifest).some(part => part.unknown),
    ),
    problems: [...(substitution?.warnings() ?? []), ...objects.flatMap(labelWarnings)],
  };
}

function finishObject(
  object: BuiltObject,
  finish: Finish,
  resolve: (manifest: TrackedObject) => TrackedObject,
): RenderedObject {
  const declaredAt = 'file' in object.declaredAt ? object.declaredAt : undefined;
  const marked = inheritOpacity(
    markSecrets(object.manifest, object.secretCopies),
    finish.inherited,
  );
  const refuse = (code: string, what: string) =>
    new ProblemError(code, `${describeRef(refOf(marked))}${what}`, declaredAt);
  let manifest: TrackedObject;
  try {
    manifest = stamp(resolve(marked), finish);
  } catch (error) {
    if (!(error instanceof SubstitutionError)) {
      throw error;
    }
    const fix =
      'Where the text is not meant for Flux, write $${...}, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled.';
    throw refuse('bad-substitution', `, ${formatFieldPath(error.field)}: ${error.message}. ${fix}`);
  }
  const ref = refOf(manifest);
  if (!textAt(manifest.apiVersion) || !ref.kind || !textAt(manifest, 'metadata', 'name')) {
    throw refuse(
      'invalid-object',
      ' needs an apiVersion, a kind and a metadata.name that are text, also once variables are put in.',
    );
  }
  const suffixLength =
    object.unhashedName === undefined
      ? 0
      : refOf(object.manifest).name.length - object.unhashedName.length;
  return {
    ref,
    manifest,
    declaredAt,
    unhashedName: suffixLength > 0 ? ref.name.slice(0, -suffixLength) : undefined,
  };
}

/** An object with its owner's labels and annotations, which win over its own. */
export function stamp(
  manifest: TrackedObject,
  { labels, annotations }: Pick<Finish, 'labels' | 'annotations'>,
): TrackedObject {
  const asMap = (value?: Tracked) => (isTrackedObject(value) ? value : {});
  const metadata = { ...asMap(manifest.metadata) };
  metadata.labels = { ...asMap(metadata.labels), ...labels };
  if (Object.keys(annotations).length > 0) {
    metadata.annotations = { ...asMap(metadata.annotations), ...annotations };
  }
  return { ...manifest, metadata };
}
