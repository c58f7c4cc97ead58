import { parseYaml11, Position } from '@plumbline/kustomize';
import { Json } from '@plumbline/model';
import { Tracked } from './OpaqueValue';
import { listAt, textAt, valueAt } from './tracked';

const DATA_FIELDS = ['data', 'stringData'];
const SPEC_FIELDS = ['patches', 'kustomize', 'postRenderers'];
const MENTIONS_DATA = /\b(data|stringData)\b/;

/** The inline patches of a Flux Kustomization, a HelmRelease or a FluxInstance that give a Secret its data. */
export function secretPatches(manifest: Tracked): Position[] {
  if (!SPEC_FIELDS.some(field => valueAt(manifest, 'spec', field))) {
    return [];
  }
  const lists = [
    ['spec', 'patches'],
    ['spec', 'kustomize', 'patches'],
    ...listAt(manifest, 'spec', 'postRenderers').map((_, index) => [
      ...['spec', 'postRenderers', index],
      ...['kustomize', 'patches'],
    ]),
  ];
  return lists.flatMap(list =>
    listAt(manifest, ...list).flatMap((entry, index) =>
      setsSecretData(entry) ? [[...list, index, 'patch']] : [],
    ),
  );
}

function setsSecretData(entry: Tracked): boolean {
  const text = textAt(entry, 'patch') ?? '';
  if (!MENTIONS_DATA.test(text)) {
    return false;
  }
  const target = textAt(entry, 'target', 'kind');
  try {
    return text.split(/^---.*$/m).some(document => holdsSecretData(parseYaml11(document), target));
  } catch {
    return true;
  }
}

/** A target's kind is a pattern. Without one, whatever has the target's name is patched. */
function mayBeSecret(kind?: string): boolean {
  return !kind || /^Secret$|\W/.test(kind);
}

function holdsSecretData(patch: Json, target?: string): boolean {
  if (Array.isArray(patch)) {
    return patch.some(operation => {
      const [, field] = textAt(operation, 'path')?.split('/') ?? [];
      const value = valueAt(operation, 'value') ?? [];
      // An operation may add a patch to a child Kustomization.
      return DATA_FIELDS.includes(field)
        ? mayBeSecret(target) && valueAt(operation, 'value') !== undefined
        : [value].flat().some(setsSecretData);
    });
  }
  const hasData = DATA_FIELDS.some(field => valueAt(patch, field) !== undefined);
  return (
    (hasData && mayBeSecret(target || textAt(patch, 'kind'))) ||
    valueAt(patch, 'stringData') !== undefined ||
    secretPatches(patch).length > 0
  );
}
