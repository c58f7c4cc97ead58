import { KeyValue } from '@plumbline/backstage-plugin-common';
import { OwnerRender, RenderedObject } from '@plumbline/engine';
import { formatFieldPath, OriginStep, ValueObject } from '@plumbline/model';
import { keyFields } from './keyFields';

/** A key value, and all that set it. */
type TracedValue = { keyValue: KeyValue; steps: OriginStep[] };

/** The key values of an object, given its concealed manifest. An OCIRepository has one only where it `holdsChart`. */
export function keyValuesOf(
  owner: OwnerRender,
  object: RenderedObject,
  manifest: ValueObject,
  holdsChart = false,
): TracedValue[] {
  return keyFields(object.ref, manifest, holdsChart).map(({ label, path, value }) => {
    const field = { label, path: formatFieldPath(path), value };
    const steps = owner.explain(object, path);
    const last = steps.at(-1);
    // A chart in Git has a line for its default.
    if (last?.by === 'chart default' && !last.origin) {
      return { keyValue: { ...field, chartDefault: true }, steps };
    }
    const origin = owner.release ? last?.origin : (last?.origin ?? owner.originOf(object, path));
    return { keyValue: { ...field, origin }, steps };
  });
}
