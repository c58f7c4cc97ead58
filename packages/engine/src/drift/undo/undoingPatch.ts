import { FieldPath, formatFieldPath, Json, locateField, PathSegment } from '@plumbline/model';
import { Schema } from '../../cluster/Schema';
import { LiveObject } from '../../cluster/types';
import { Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isSame, opaqueParts, valueAt } from '../../secrets/tracked';
import { Difference } from '../compare/types';

/** One step of a JSON patch. */
export type Operation = { op: string; path: string; from?: string; value?: Tracked };

/** An object on both sides, with all that differs in it. */
interface Sides {
  declared: TrackedObject;
  live: LiveObject;
  schema: Schema;
  differences: readonly Difference[];
  /** JSON pointers to what is left to others. */
  ignored: readonly string[];
}

type Way = (string | number)[];

const pointerOf = (way: Way) =>
  way.map(step => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');

const startsWith = (path: FieldPath, start: FieldPath) =>
  formatFieldPath(path.slice(0, start.length)) === formatFieldPath(start);

/**
 * The JSON patch that removes one difference, if there is one that holds no secret. It tests the keys of each list
 * item on its way, so it fails, and changes nothing, once positions have moved.
 */
export function undoingPatch(difference: Difference, sides: Sides): Operation[] | undefined {
  const { kind, path, declared, live } = difference;
  if (typeof path.at(-1) === 'object' && [declared, live].some(Array.isArray)) {
    // Several items share one key.
    return undefined;
  }
  let patch: Operation[] | undefined;
  if (difference.isOrder) {
    patch = at(path, sides, way => reorder(way, declared as string[], sides.live));
  } else if (difference.addedMembers && live !== undefined) {
    patch = at(path, sides, way => restoreSet(way, difference, sides.live));
  } else if (kind === 'missing') {
    patch = restore(difference, sides);
  } else if (kind === 'undeclared') {
    patch = at(path, sides, way => remove(way, removable(path, sides).length, sides.live));
  } else {
    patch = at(path, sides, way => [{ op: 'replace', path: pointerOf(way), value: declared }]);
  }
  return patch?.every(({ value = null }) => opaqueParts(value).length === 0) ? patch : undefined;
}

/** Edits a field that the live object has. */
function at(path: FieldPath, { live }: Sides, edit: (way: Way) => Operation[]) {
  const way = locateField(live, path);
  const testsOf = (segment: PathSegment, index: number) =>
    (typeof segment === 'object' ? segment : [])
      .map(([key]) => [...way!.slice(0, index + 1), key])
      .map(key => ({ op: 'test', path: pointerOf(key), value: valueAt(live, ...key) }))
      .filter(test => test.value !== undefined);
  return way && [...path.flatMap(testsOf), ...edit(way)];
}

/** Adds a field to the innermost map or list that is there. What else Git declares in the lost part comes with it. */
function restore({ path, declared }: Difference, sides: Sides): Operation[] | undefined {
  const lost = path.slice(
    0,
    path.findIndex((_, index) => !locateField(sides.live, path.slice(0, index + 1))) + 1 ||
      path.length,
  );
  const inGit = locateField(sides.declared, lost);
  const value = lost.length === path.length ? declared : inGit && valueAt(sides.declared, ...inGit);
  const last = lost.at(-1)!;
  if (value === undefined) {
    return undefined;
  }
  return at(lost.slice(0, -1), sides, way => {
    const step = typeof last === 'object' ? positionFor(last, way, inGit, sides) : last;
    return [{ op: 'add', path: pointerOf([...way, step]), value }];
  });
}

/** A lost item goes before the first of those that Git lists after it. */
function positionFor(
  selector: Exclude<PathSegment, string | number>,
  liveList: Way,
  inGit: Way | undefined,
  { declared, live }: Sides,
): number | '-' {
  const [[key]] = selector;
  const list = inGit ? (valueAt(declared, ...inGit.slice(0, -1)) as Tracked[]) : [];
  const later = list.slice(Number(inGit?.at(-1)) + 1).map(item => valueAt(item, key));
  const position = (valueAt(live, ...liveList) as Json[]).findIndex(item =>
    later.some(name => isSame(name, valueAt(item, key))),
  );
  return position < 0 ? '-' : position;
}

/** Removes the first `depth` steps of a way. What the field leaves empty must be so, or something was added since. */
function remove(way: Way, depth: number, live: LiveObject): Operation[] {
  const parent = way.slice(0, -1);
  const container = valueAt(live, ...parent);
  if (way.length === depth || Object.keys(container!).length > 1) {
    return [{ op: 'remove', path: pointerOf(way.slice(0, depth)) }];
  }
  return [
    { op: 'remove', path: pointerOf(way) },
    { op: 'test', path: pointerOf(parent), value: Array.isArray(container) ? [] : {} },
    ...remove(parent, depth, live),
  ];
}

/** An added field, or the undeclared part around it that would be left empty, or invalid, without it. */
function removable(path: FieldPath, sides: Sides, isNeeded = false): FieldPath {
  const [parent, key] = [path.slice(0, -1), path.at(-1)];
  const item = parent.slice(0, parent.findLastIndex(it => typeof it === 'object') + 1);
  const way = locateField(sides.live, parent);
  const isAdded = locateField(sides.declared, item) && !locateField(sides.declared, parent);
  if (!way || !isAdded || sides.ignored.some(it => it.startsWith(`${pointerOf(way)}/`))) {
    return path;
  }
  const schema = parent.reduce(
    (here, segment) => (typeof segment === 'string' ? here.field(segment) : here.items),
    sides.schema,
  );
  // A map or a list may hold stamps, which no finding shows. A struct's other fields are defaults.
  if (schema.isMap || typeof key !== 'string') {
    const isAlone = Object.keys(valueAt(sides.live, ...way)!).length === 1;
    return isAlone ? removable(parent, sides, isNeeded) : path;
  }
  const takesParent = isNeeded || schema.requires(key);
  const hasOthers = sides.differences.some(
    other => startsWith(other.path, parent) && !startsWith(other.path, path),
  );
  return takesParent || !hasOthers ? removable(parent, sides, takesParent) : path;
}

/** Leaves the members alone that are stamps, such as a protection finalizer. */
function restoreSet(way: Way, { declared, addedMembers }: Difference, live: LiveObject) {
  const members = valueAt(live, ...way) as Json[];
  const removals = members
    .map((value, index) => ({ path: pointerOf([...way, index]), value }))
    .filter(({ value }) => addedMembers!.some(added => isSame(added, value)))
    .reverse()
    .flatMap(member => [
      { op: 'test', ...member },
      { op: 'remove', path: member.path },
    ]);
  const additions = ((declared ?? []) as Tracked[])
    .filter(value => !members.some(member => isSame(member, value)))
    .map(value => ({ op: 'add', path: pointerOf([...way, '-']), value }));
  return [...removals, ...additions];
}

/** Moves each item that is too early to just behind the one that Git lists before it. */
function reorder(way: Way, wanted: string[], live: LiveObject): Operation[] {
  const names = (valueAt(live, ...way) as Json[]).map(item => valueAt(item, 'name'));
  return wanted.slice(1).flatMap((name, index) => {
    const [from, to] = [names.indexOf(name), names.indexOf(wanted[index])];
    if (from > to) {
      return [];
    }
    names.splice(to, 0, ...names.splice(from, 1));
    return [
      { op: 'test', path: pointerOf([...way, from, 'name']), value: name },
      { op: 'move', from: pointerOf([...way, from]), path: pointerOf([...way, to]) },
    ];
  });
}
