import { Position } from '@plumbline/kustomize';
import { isJsonObject, JsonObject, setOwn } from '@plumbline/model';
import { OpaqueValue, Tracked, TrackedObject } from './OpaqueValue';
import { secretPatches } from './secretPatches';
import { hideSecretTemplates } from './secretTemplates';
import { markEncoded, withoutSops } from './sops';
import { isTrackedObject, reveal, valueAt } from './tracked';

const LAST_APPLIED = [
  'metadata',
  'annotations',
  'kubectl.kubernetes.io/last-applied-configuration',
];
/** Of a Secret, or of a custom resource of that name. */
const PUBLIC_FIELDS = [
  'apiVersion',
  'kind',
  'metadata',
  'type',
  'immutable',
  'sops',
  'spec',
  'status',
];

/** Makes opaque what an object holds of secrets: a Secret's data, a patch that sets it, what SOPS encrypted, and the fields in `copies`. */
export function markSecrets(manifest: JsonObject, copies: readonly Position[]): TrackedObject {
  const fields = [...secretData(manifest), ...secretPatches(manifest), LAST_APPLIED, ...copies];
  return hideSecretTemplates(
    fields.reduce<Tracked>(hideAt, withoutSops(manifest)) as TrackedObject,
  );
}

function secretData(manifest: JsonObject): Position[] {
  if (String(manifest.kind).toLowerCase() !== 'secret') {
    return [];
  }
  // What a typo or a lost indent has put beside the data is refused by the cluster, and is a secret all the same.
  const names = Object.keys(manifest).filter(name => !PUBLIC_FIELDS.includes(name));
  return names.flatMap(name => {
    const map = manifest[name];
    return isJsonObject(map) ? Object.keys(map).map(key => [name, key]) : [[name]];
  });
}

function hideAt(here: Tracked, field: Position): Tracked {
  if (field.length === 0) {
    const marked = markEncoded(here);
    const isDone = marked instanceof OpaqueValue || marked === null;
    return isDone ? marked : new OpaqueValue(reveal(here), { secret: true });
  }
  const [step, ...rest] = field;
  const child = valueAt(here, step);
  const hidden = child === undefined ? child : hideAt(child, rest);
  if (hidden === undefined || hidden === child) {
    return here;
  }
  if (isTrackedObject(here)) {
    const copy = { ...here };
    setOwn(copy, String(step), hidden);
    return copy;
  }
  return Array.isArray(here) ? here.with(Number(step), hidden) : here;
}
