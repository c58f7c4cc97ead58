import { isClusterScoped, isNamespaced } from '@plumbline/kustomize';
import { isJsonObject, JsonObject } from '@plumbline/model';
import { refOf } from '../../render/objectRef';
import { textAt } from '../../secrets/tracked';

/** The custom for a kind that has no namespace. */
const SEEMS_GLOBAL = /^Cluster[A-Z]|Class$/;

/**
 * Puts an object where helm does: in the release's namespace if it names none, and in none if its kind has none.
 * `definitions` are the objects among which the CRDs of its kind are sought.
 */
export function placing(
  namespace: string,
  definitions: JsonObject[],
): (manifest: JsonObject) => JsonObject {
  const scopes = new Map(
    definitions
      .filter(({ kind }) => kind === 'CustomResourceDefinition')
      .map(({ spec }) => [
        `${textAt(spec, 'group')}/${textAt(spec, 'names', 'kind')}`,
        textAt(spec, 'scope'),
      ]),
  );
  return manifest => {
    const { group, kind, namespace: own } = refOf(manifest);
    const apiVersion = textAt(manifest, 'apiVersion') ?? '';
    const scope = scopes.get(`${group}/${kind}`);
    const isGuess = scope === undefined && !isNamespaced(apiVersion, kind);
    const isGlobal =
      scope === 'Cluster' ||
      isClusterScoped(apiVersion, kind) ||
      (isGuess && !own && SEEMS_GLOBAL.test(kind));
    const { namespace: _, ...metadata } = isJsonObject(manifest.metadata) ? manifest.metadata : {};
    return {
      ...manifest,
      metadata: isGlobal ? metadata : { ...metadata, namespace: own || namespace },
    };
  };
}
