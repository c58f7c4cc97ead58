import { objectKey } from '@plumbline/model';
import { LiveObject } from '../../cluster/types';
import { InventoryEntry } from '../../drift/owners/LiveOwner';
import { RenderedObject } from '../../render/types';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isTrackedObject } from '../../secrets/tracked';
import { ReleaseSnapshot } from './LiveRelease';

const RELEASE_NAME = 'meta.helm.sh/release-name';

/** A release's object as helm sends it: with its marks, and in a namespace if the inventory shows that its kind has one. */
export function asReleased(
  { ref, manifest, role }: RenderedObject,
  { name, namespace }: ReleaseSnapshot,
  inventory: readonly InventoryEntry[] = [],
): TrackedObject {
  const { metadata } = manifest;
  if (role || !isTrackedObject(metadata)) {
    return manifest;
  }
  const isPlaced =
    !ref.namespace && inventory.some(it => objectKey(it.ref) === objectKey({ ...ref, namespace }));
  return {
    ...manifest,
    metadata: {
      ...metadata,
      ...(isPlaced && { namespace }),
      labels: marked(metadata.labels, { 'app.kubernetes.io/managed-by': 'Helm' }),
      annotations: marked(metadata.annotations, {
        [RELEASE_NAME]: name,
        'meta.helm.sh/release-namespace': namespace,
      }),
    },
  };
}

function marked(map: Tracked | undefined, marks: Record<string, string>): Tracked {
  if (map instanceof OpaqueValue) {
    const { secret, unknown } = map;
    return new OpaqueValue({ ...Object(map.reveal()), ...marks }, { secret, unknown });
  }
  return { ...(isTrackedObject(map) ? map : {}), ...marks };
}

/** Whether a live object asks helm not to delete it. */
export function isKeptOnPurpose({ metadata: { annotations } }: LiveObject): boolean {
  return annotations?.['helm.sh/resource-policy']?.trim().toLowerCase() === 'keep';
}

/** Whether a live object is a hook, or a CRD from a `crds` folder. helm leaves both behind by design. */
export function isUntracked({ kind, metadata: { annotations = {} } }: LiveObject): boolean {
  return (
    Object.hasOwn(annotations, 'helm.sh/hook') ||
    (kind === 'CustomResourceDefinition' && !Object.hasOwn(annotations, RELEASE_NAME))
  );
}
