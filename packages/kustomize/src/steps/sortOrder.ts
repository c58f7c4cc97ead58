import { BuildError } from '../BuildError';
import { Place } from '../config/Place';
import { KustomizationSettings } from '../config/settings';
import { compareText, kindOrder } from '../fieldSpecs/kindOrder';
import { Id } from '../resources/ids';
import { Step } from '../resources/Resource';
import { requireDistinct } from '../resources/ResourceSet';

const USUAL_ORDER = kindOrder();

/** Puts the output in order: by kind, namespace and name, unless `sortOptions` say otherwise. */
export function sortOrder(options: KustomizationSettings['sortOptions'], place: Place): Step {
  const { order, legacySortOptions: kinds } = options ?? { order: 'legacy' };
  if (order === 'fifo' && !kinds) {
    return resources => resources;
  }
  if (order !== 'legacy') {
    const message =
      'sortOptions.order must be legacy or fifo, and legacySortOptions go only with legacy.';
    throw new BuildError('invalid-kustomization', message, place.location);
  }
  const byKind = kinds ? kindOrder(kinds.orderFirst ?? [], kinds.orderLast ?? []) : USUAL_ORDER;
  // A real Namespace comes before a custom resource of that kind.
  const isReversed = (a: Id, b: Id) =>
    a.kind === 'Namespace' && b.kind === 'Namespace' && !(a.group && b.group);
  return resources =>
    requireDistinct(resources)
      .map(resource => ({
        resource,
        id: resource.id,
        name: `${resource.id.namespace || '~X'}|${resource.id.name}`,
      }))
      .sort(
        (a, b) =>
          (isReversed(a.id, b.id) ? byKind(b.id, a.id) : byKind(a.id, b.id)) ||
          compareText(a.name, b.name),
      )
      .map(({ resource }) => resource);
}
