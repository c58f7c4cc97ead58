import { Position } from '@plumbline/kustomize';
import { getOwn, JsonScalar, setOwn } from '@plumbline/model';
import { Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isTrackedObject } from '../../secrets/tracked';

const MAX_INDEX = 65_536;
const MAX_DEPTH = 30;
const run = (stops: string) => String.raw`(?:\\[^]|[^\\${stops}])*`;
const KEY = String.raw`${run('=[,.')}(?:\[\d+\])*`;
const ASSIGNMENT = new RegExp(
  String.raw`(${KEY}(?:\.${KEY})*)=(?:\{(${run('}')})\},?|(?!\{)(${run(',')})(?:,|\\?$))`,
  'gy',
);
const STEP = /\[(\d+)\]|(?:\\[^]|[^\\[.])+/g;
const ITEM = new RegExp(`(${run(',')}),`, 'g');

/** One value, and where it goes. */
type Assignment = { at: Position; value: JsonScalar | JsonScalar[] };

const unescaped = (text: string) => text.replace(/\\([^])/g, '$1');

function typed(text: string): JsonScalar {
  if (/^(true|false|null)$/i.test(text)) {
    return JSON.parse(text.toLowerCase());
  }
  const whole = /^(0|[1-9]\d*|[+-]\d+)$/.test(text) ? BigInt(text) : undefined;
  if (whole === undefined || BigInt.asIntN(64, whole) !== whole) {
    return text;
  }
  return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
}

/**
 * What a `targetPath` sets. Flux reads `path=text` as `--set` does, so a comma starts another assignment. Text in quotes
 * stays text. `undefined` where Flux fails.
 */
export function assignmentsOf(
  path: string,
  text: string,
  literal = false,
): Assignment[] | undefined {
  const isQuoted = !literal && /^(?=(['"]))[^]*\1$/.test(text);
  const bare = isQuoted ? text.replace(/^['"]+|['"]+$/g, '') : text;
  const line = `${path}=${literal ? '' : bare}`;
  const read = (item: string) => (isQuoted ? unescaped(item) : typed(unescaped(item)));
  const matches = [...line.matchAll(ASSIGNMENT)];
  const assignments = matches.map(([, key, list, single]) => ({
    at: [...key.matchAll(STEP)].map(([name, index]) => (index ? Number(index) : unescaped(name))),
    value:
      list === undefined ? read(single) : [...`${list},`.matchAll(ITEM)].map(([, it]) => read(it)),
  }));
  const isSound = ({ at }: Assignment) =>
    typeof at[0] === 'string' &&
    at.length <= MAX_DEPTH &&
    !at.some(it => typeof it === 'number' && it > MAX_INDEX);
  if (matches.map(([match]) => match).join('') !== line || !assignments.every(isSound)) {
    return undefined;
  }
  return literal ? assignments.map(({ at }) => ({ at, value: text })) : assignments;
}

/** Sets a value in place, as Flux does. False where something else than a map or a list is in the way. */
export function assign(values: TrackedObject, at: Position, value: Tracked): boolean {
  const into = (here: Tracked | undefined, [step, ...rest]: Position): Tracked | undefined => {
    if (step === undefined) {
      return value;
    }
    if (typeof step === 'number') {
      const list = here ?? [];
      const item = Array.isArray(list) ? into(list[step] ?? undefined, rest) : undefined;
      if (!Array.isArray(list) || item === undefined) {
        return undefined;
      }
      // A list that grows is a new one, and is no longer shared.
      const longer = () => Array.from({ length: step + 1 }, (_, index) => list[index] ?? null);
      return Object.assign(step < list.length ? list : longer(), { [step]: item });
    }
    const map = here === undefined ? {} : here;
    const item = isTrackedObject(map) ? into(getOwn(map, step), rest) : undefined;
    if (!isTrackedObject(map) || item === undefined) {
      return undefined;
    }
    setOwn(map, step, item);
    return map;
  };
  return into(values, at) !== undefined;
}
