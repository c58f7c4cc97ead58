import {
  FieldPath,
  formatFieldPath,
  JsonObject,
  locateField,
  Mismatch,
  objectKey,
} from '@plumbline/model';
import { diffFields } from '../diff/diffFields';
import { refOf } from '../render/objectRef';
import { hideLike } from '../secrets/hideLike';
import { inheritOpacity } from '../secrets/inheritOpacity';
import { markSecrets } from '../secrets/markSecrets';
import { OpaqueValue, Tracked, TrackedObject } from '../secrets/OpaqueValue';
import { conceal, isTrackedObject, opaqueParts, reveal, valueAt } from '../secrets/tracked';

type Disagreement = Omit<Mismatch, 'tool' | 'owner' | 'folder'>;

const isKnown = (value: Tracked | undefined) =>
  opaqueParts(value ?? null).every(part => part.unknown === undefined);

/**
 * The first place where a real tool's output differs from ours; `undefined` stands for a refusal. Values that we do not
 * know are passed over. The tool may put a secret where we did not, so whatever repeats one is hidden.
 */
export function firstDisagreement(
  ours: TrackedObject[] | undefined,
  theirs: JsonObject[] | undefined,
  { ordered = false, secrets = [] }: { ordered?: boolean; secrets?: OpaqueValue[] },
): Disagreement | undefined {
  if (!ours || !theirs) {
    const verdict = (objects?: unknown[]) => (objects ? 'builds' : 'refuses');
    return ours || theirs
      ? { what: 'refusal', ours: verdict(ours), theirs: verdict(theirs) }
      : undefined;
  }
  const marked = theirs.map(object => markSecrets(object, []));
  const allSecrets = [...secrets, ...opaqueParts([ours, marked]).filter(part => part.secret)];
  const hidden = (object: TrackedObject) => inheritOpacity(object, allSecrets);
  const identity = (object: TrackedObject) => objectKey(refOf(reveal(object)));
  const unpaired = new Map(marked.map(object => [identity(object), object]));
  const named = ours.filter(object => isKnown(identityFields(object)));

  for (const object of named) {
    const twin = unpaired.get(identity(object));
    if (!twin) {
      return { what: 'extra-object', object: refOf(object) };
    }
    unpaired.delete(identity(object));
    const counts = ({ path, before }: { path: FieldPath; before?: Tracked }) =>
      before === undefined ? !hasUnknownKey(object, path.slice(0, -1)) : isKnown(before);
    const field = diffFields(object, twin).some(counts)
      ? diffFields(hidden(object), hidden(hideLike(twin, object))).find(counts)
      : undefined;
    if (field) {
      const [before, after] = [field.before, field.after].map(value =>
        value === undefined ? value : conceal(value),
      );
      return {
        what: 'field',
        object: refOf(object),
        path: formatFieldPath(field.path),
        ours: before,
        theirs: after,
      };
    }
  }
  if (unpaired.size > ours.length - named.length) {
    return { what: 'missing-object', object: refOf(hidden([...unpaired.values()][0])) };
  }
  const misplaced = ordered
    ? ours.find((object, index) => identity(object) !== identity(marked[index]))
    : undefined;
  return misplaced && { what: 'order', object: refOf(misplaced) };
}

function identityFields(object: TrackedObject): Tracked {
  return ['name', 'namespace'].map(field => valueAt(object, 'metadata', field) ?? null);
}

/** We leave such a key as it was written, so that the tool's map has one that ours lacks. */
function hasUnknownKey(object: TrackedObject, path: FieldPath): boolean {
  const position = locateField(object, path);
  const map = position && valueAt(object, ...position);
  return (
    isTrackedObject(map) &&
    Object.entries(map).some(([key, value]) => key.includes('${') && !isKnown(value))
  );
}
