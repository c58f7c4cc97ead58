import { goJson } from '@plumbline/kustomize';
import { getOwn, isJsonObject, Json, JsonObject, setOwn } from '@plumbline/model';
import { isSame } from '../../../secrets/tracked';
import { byBytes, plain } from './format';
import { goYaml } from './goYaml';
import { fail, isTrue, takes } from './TemplateFunction';
import { textsOf } from './textFunctions';

const moves = { moves: true };
const KINDS: Record<string, string> = { string: 'string', boolean: 'bool', number: 'float64' };

const has = (wanted: Json, list: Json[]) => list.some(item => isSame(item, wanted));
const only = (map: JsonObject, keeps: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(map).filter(([key]) => keeps(key)));

function dict(...values: Json[]): JsonObject {
  const pairs = values.flatMap((key, at) =>
    at % 2 === 0 ? [[plain(key), at + 1 < values.length ? values[at + 1] : '']] : [],
  );
  return Object.fromEntries(pairs);
}

function dig(...args: Json[]): Json {
  let here = args[args.length - 1];
  for (const key of args.slice(0, -2)) {
    if (!isJsonObject(here) || typeof key !== 'string') {
      return fail('dig takes keys, a default and a map of maps');
    }
    if (!Object.hasOwn(here, key)) {
      return args[args.length - 2];
    }
    here = here[key];
  }
  return here;
}

/** Go has several kinds of integer, which we do not tell apart. */
function isOfKind(kind: string, value: Json): boolean {
  if (typeof value === 'bigint') {
    return kind.startsWith('int') ? fail('kindIs cannot tell integers', 'unsupported') : false;
  }
  const ofObject = Array.isArray(value) ? 'slice' : 'map';
  return kind === (value === null ? 'invalid' : (KINDS[typeof value] ?? ofObject));
}

function fromJson(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The functions of slim-sprig on defaults, lists and maps, and those that write data as text. */
export const DATA_FUNCTIONS = {
  default: takes('v...a', (fallback, given = null) => (isTrue(given) ? given : fallback), moves),
  empty: takes('a', value => !isTrue(value), moves),
  coalesce: takes('...a', (...values) => values.find(isTrue) ?? null, moves),
  all: takes('...a', (...values) => values.every(isTrue), moves),
  any: takes('...a', (...values) => values.some(isTrue), moves),
  ternary: takes('vvb', (yes, no, condition) => (condition ? yes : no), moves),
  kindIs: takes('sa', isOfKind, moves),
  fail: takes('s', () => fail('it calls fail')),

  list: takes('...v', (...items) => items, moves),
  append: takes('lv', (list, item) => [...list, item], moves),
  prepend: takes('lv', (list, item) => [item, ...list], moves),
  concat: takes('...l', (...lists) => lists.flat(), moves),
  first: takes('l', list => list.at(0) ?? null, moves),
  last: takes('l', list => list.at(-1) ?? null, moves),
  rest: takes('l', list => list.slice(1), moves),
  initial: takes('l', list => list.slice(0, -1), moves),
  reverse: takes('l', list => list.toReversed(), moves),
  compact: takes('l', list => list.filter(isTrue)),
  has: takes('aa', (wanted, list) =>
    Array.isArray(list) ? has(wanted, list) : list !== null && fail('has takes a list'),
  ),
  without: takes('l...a', (list, ...unwanted) => list.filter(item => !has(item, unwanted)), {
    cost: (list, ...unwanted) => plain(list).length * unwanted.length,
  }),
  uniq: takes('l', list => list.filter((item, at) => !has(item, list.slice(0, at))), {
    cost: list => plain(list).length * list.length,
  }),
  sortAlpha: takes('a', list => textsOf(list).sort(byBytes)),
  toStrings: takes('a', textsOf),

  dict: takes('...av', dict, moves),
  get: takes('ms', (map, key) => (Object.hasOwn(map, key) ? map[key] : ''), moves),
  hasKey: takes('ms', (map, key) => getOwn(map, key) !== undefined, moves),
  dig: takes('aaa...a', dig),
  keys: takes('...m', (...maps) => maps.flatMap(map => Object.keys(map).sort(byBytes)), moves),
  pick: takes('m...s', (map, ...keys) => only(map, key => keys.includes(key)), moves),
  omit: takes('m...s', (map, ...keys) => only(map, key => !keys.includes(key)), moves),
  set: takes(
    'msv',
    (map, key, value) => {
      setOwn(map, key, value);
      return map;
    },
    { moves: true, mutates: true },
  ),
  unset: takes(
    'ms',
    (map, key) => {
      delete map[key];
      return map;
    },
    { moves: true, mutates: true },
  ),

  toYaml: takes('a', goYaml),
  mustToYaml: takes('a', goYaml),
  toJson: takes('a', value => goJson(value)),
  mustToJson: takes('a', value => goJson(value)),
  toPrettyJson: takes('a', value => goJson(value, '  ')),
  fromJson: takes('s', fromJson),
};
