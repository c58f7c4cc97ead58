import { getOwn, isJsonObject, Json } from '@plumbline/model';
import { byBytes, plain, printf } from './format';
import { fail, isTrue, takes } from './TemplateFunction';

const moves = { moves: true };

function equals(left: Json, right: Json): boolean {
  if (
    left !== null &&
    right !== null &&
    (typeof left !== typeof right || typeof left === 'object')
  ) {
    fail('eq and ne compare text with text, integers with integers, and floats with floats');
  }
  return left === right;
}

function order(left: Json, right: Json): number {
  if (typeof left !== typeof right || !['string', 'bigint', 'number'].includes(typeof left)) {
    fail(
      'lt, le, gt and ge compare text with text, integers with integers, and floats with floats',
    );
  }
  return typeof left === 'string'
    ? byBytes(left, right as string)
    : Number((left as number) - (right as number));
}

function lengthOf(value: Json): bigint {
  if (typeof value === 'string') {
    return BigInt(Buffer.byteLength(value));
  }
  return typeof value === 'object' && value !== null
    ? BigInt(Object.keys(value).length)
    : fail('len takes text, a list or a map');
}

function itemOf(value: Json, key: Json): Json {
  if (isJsonObject(value) && typeof key === 'string') {
    return getOwn(value, key) ?? null;
  }
  const item = Array.isArray(value) && typeof key === 'bigint' ? value[Number(key)] : undefined;
  return item === undefined ? fail('index is given a key that its value cannot have') : item;
}

/** A space goes between two values of which neither is text. */
function print(...values: Json[]): string {
  const isApart = (at: number) =>
    at > 0 && typeof values[at] !== 'string' && typeof values[at - 1] !== 'string';
  return values.map((value, at) => (isApart(at) ? ' ' : '') + plain(value)).join('');
}

/** The functions of text/template itself. `and` and `or` are not here, as they choose which arguments to work out. */
export const BUILT_INS = {
  not: takes('a', value => !isTrue(value)),
  eq: takes('aa...a', (left, ...others) => others.some(right => equals(left, right))),
  ne: takes('aa', (left, right) => !equals(left, right)),
  lt: takes('aa', (left, right) => order(left, right) < 0),
  le: takes('aa', (left, right) => order(left, right) <= 0),
  gt: takes('aa', (left, right) => order(left, right) > 0),
  ge: takes('aa', (left, right) => order(left, right) >= 0),
  len: takes('a', lengthOf, moves),
  index: takes('a...a', (value, ...keys) => keys.reduce(itemOf, value), moves),
  print: takes('...a', print),
  println: takes('...a', (...values) => `${values.map(plain).join(' ')}\n`),
  printf: takes('s...a', printf, { cost: (_, ...values) => values.length * 100 }),
};
