import { getOwn, isJsonObject, Json, JsonObject, objectKey } from '@plumbline/model';
import { refOf } from '../../render/objectRef';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isSame, isTrackedObject, reveal, textAt, valueAt } from '../../secrets/tracked';
import { Mark } from './marks';
import { MadeObject } from './readOutput';

/** The objects of the plain run, made opaque wherever those of a varied run differ. */
export function markDifferences(
  plain: MadeObject[],
  varied: MadeObject[],
  mark: Mark,
): MadeObject[] {
  const twins = twinsOf(plain, varied);
  const marked = plain.map(object => {
    const twin = twins.get(object);
    if (object.role === 'crd') {
      return object;
    }
    if (!twin) {
      const kept = mark.sparesLone ? object : obscured(object, mark, value => mark.opaque(value));
      return inDoubt(kept, mark);
    }
    const manifest = compareFields(object.manifest, reveal(twin.manifest), mark, ['metadata']);
    const next = { ...object, manifest, ref: refOf(manifest) };
    return objectKey(next.ref) === objectKey(object.ref) ? next : inDoubt(next, mark);
  });
  const paired = new Set(twins.values());
  const { conjured } = mark;
  const extra = conjured
    ? varied
        .filter(it => !paired.has(it))
        .map(it => obscured(it, mark, value => conjured(reveal(value))))
    : [];
  return [...marked, ...extra.map(object => inDoubt(object, mark))];
}

function inDoubt(object: MadeObject, { doubt }: Mark): MadeObject {
  return doubt ? { ...object, doubt } : object;
}

/** By name, and what is left by its place in its template. */
function twinsOf(plain: MadeObject[], varied: MadeObject[]): Map<MadeObject, MadeObject> {
  const twins = new Map<MadeObject, MadeObject>();
  const byPlace = ({ template, ref }: MadeObject) => `${template} ${ref.kind}`;
  const byName = (it: MadeObject) => byPlace(it) + objectKey(refOf(reveal(it.manifest)));
  for (const identity of [byName, byPlace]) {
    const taken = new Set(twins.values());
    const free = Map.groupBy(
      varied.filter(it => !taken.has(it)),
      identity,
    );
    for (const object of plain.filter(it => !twins.has(it))) {
      const twin = free.get(identity(object))?.shift();
      if (twin) {
        twins.set(object, twin);
      }
    }
  }
  return twins;
}

/** An object that has nothing to be compared with keeps only what names it. */
function obscured(object: MadeObject, mark: Mark, hide: (value: Tracked) => Tracked): MadeObject {
  const hideAll = (map: Tracked, keep: (key: string, value: Tracked) => boolean) =>
    Object.fromEntries(
      Object.entries(isTrackedObject(map) ? map : {}).map(([key, value]) => [
        key,
        keep(key, value) ? value : hide(value),
      ]),
    );
  const isName = (key: string, value: Tracked) =>
    ['name', 'namespace'].includes(key) && !mark.hidesKey?.(textAt(value) ?? '', false);
  const manifest = {
    ...hideAll(object.manifest, key => ['apiVersion', 'kind'].includes(key)),
    metadata: hideAll(object.manifest.metadata, isName),
  };
  return { ...object, manifest, ref: refOf(manifest) };
}

function compare(value: Tracked, other: Json, mark: Mark): Tracked {
  if (isSame(value, other)) {
    return value;
  }
  if (isTrackedObject(value) && isJsonObject(other)) {
    const [own, rivals] = [lacking(value, other), lacking(other, value)];
    const hides = (keys: string[]) => keys.some(key => mark.hidesKey?.(key, rivals.length > 0));
    return hides(own) || (mark.conjured && hides(rivals))
      ? mark.opaque(value, other)
      : compareFields(value, other, mark);
  }
  const items = Array.isArray(value) && Array.isArray(other) && compareItems(value, other, mark);
  const isStructure = typeof reveal(value) === 'object' && !(value instanceof OpaqueValue);
  return (
    items || (isStructure && mark.sparesLone && !mark.conjured ? value : mark.opaque(value, other))
  );
}

function lacking(map: TrackedObject, other: TrackedObject): string[] {
  return Object.keys(map).filter(key => !Object.hasOwn(other, key));
}

/** The fields in `kept` are never opaque as a whole. */
function compareFields(map: TrackedObject, other: JsonObject, mark: Mark, kept: string[] = []) {
  const own = Object.entries(map).map(([key, value]): [string, Tracked] => {
    const twin = getOwn(other, key);
    if (twin === undefined) {
      return [key, lone(value, mark)];
    }
    const isKept = kept.includes(key) && isTrackedObject(value) && isJsonObject(twin);
    return [key, isKept ? compareFields(value, twin, mark) : compare(value, twin, mark)];
  });
  const { conjured } = mark;
  const more = conjured ? lacking(other, map).map(key => [key, conjured(other[key])]) : [];
  return Object.fromEntries([...own, ...more]) as TrackedObject;
}

/** A field that may not be there is not known. That a secret flag switches it on tells too little to hide it. */
function lone(value: Tracked, mark: Mark): Tracked {
  return mark.sparesLone && !mark.conjured ? value : mark.opaque(value);
}

function compareItems(items: Tracked[], others: Json[], mark: Mark): Tracked[] | undefined {
  const nameOf = (item: Tracked) => textAt(valueAt(item, 'name'));
  const isNamed = (list: Tracked[]) =>
    list.every(nameOf) && new Set(list.map(nameOf)).size === list.length;
  const byName = new Map(others.map(item => [nameOf(item), item]));
  const isRenamed = items.length === others.length && !items.every(it => byName.has(nameOf(it)));
  if (!isNamed(items) || !isNamed(others) || isRenamed) {
    return items.length === others.length
      ? items.map((item, index) => compare(item, others[index], mark))
      : undefined;
  }
  const own = items.map(item => {
    const twin = byName.get(nameOf(item));
    byName.delete(nameOf(item));
    return twin === undefined ? lone(item, mark) : compare(item, twin, mark);
  });
  return [...own, ...(mark.conjured ? [...byName.values()].map(mark.conjured) : [])];
}
