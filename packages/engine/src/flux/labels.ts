import { describeRef, formatFieldPath, Problem } from '@plumbline/model';
import { RenderedObject } from '../render/types';
import { Tracked, TrackedObject } from '../secrets/OpaqueValue';
import { isTrackedObject, valueAt } from '../secrets/tracked';

function nonTextLabels(manifest: TrackedObject) {
  const labels = valueAt(manifest, 'metadata', 'labels');
  const isNoText = (value: Tracked) =>
    value === null || typeof value === 'number' || typeof value === 'boolean';
  return isTrackedObject(labels) && Object.values(labels).some(isNoText)
    ? Object.entries(labels).filter(([, value]) => isNoText(value))
    : [];
}

/** kustomize-controller reads labels as a map of strings. Where that fails, it stamps its own on an empty map. */
export function labelWarnings({ ref, manifest, declaredAt }: RenderedObject): Problem[] {
  return nonTextLabels(manifest).map(([key]) => ({
    code: 'label-not-text',
    severity: 'warning',
    message: `${describeRef(ref)}, ${formatFieldPath(['metadata', 'labels', key])}: this is not text, so Flux applies the object without any of its labels. Put the value in quotes; for a variable, make them part of its value.`,
    ...declaredAt,
  }));
}

/** An object as `flux build` prints it. A diff is made without this, since quoting a label does change the cluster. */
export function withTextLabels(manifest: TrackedObject): TrackedObject {
  const spelled = nonTextLabels(manifest).map(([key, value]) => [key, String(value)]);
  if (spelled.length === 0) {
    return manifest;
  }
  const metadata = manifest.metadata as { labels: TrackedObject };
  const labels = { ...metadata.labels, ...Object.fromEntries(spelled) };
  return { ...manifest, metadata: { ...metadata, labels } };
}
