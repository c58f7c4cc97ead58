import { isJsonObject, JsonObject } from '@plumbline/model';
import { refOf } from '../../render/objectRef';
import { RenderedObject } from '../../render/types';
import { markSecrets } from '../../secrets/markSecrets';
import { documentsOf, objectsIn } from './documents';
import { placing } from './placing';

/** The objects in the manifest of a stored release. Only the data of Secrets is known to be secret there. */
export function storedObjects(
  text: string,
  { namespace }: { namespace: string },
): RenderedObject[] {
  const manifests = documentsOf(text)
    .flatMap(objectsIn)
    .flatMap(({ manifest }) => itemsOf(manifest));
  return manifests
    .map(placing(namespace, manifests))
    .map(manifest => markSecrets(manifest, []))
    .map(manifest => ({ ref: refOf(manifest), manifest }));
}

function itemsOf(manifest: JsonObject): JsonObject[] {
  const { kind, items } = manifest;
  return String(kind).endsWith('List') && Array.isArray(items)
    ? items.filter(isJsonObject)
    : [manifest];
}
