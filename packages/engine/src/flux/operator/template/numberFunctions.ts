import { Json } from '@plumbline/model';
import { fail, takes } from './TemplateFunction';

/** What `until` pays for an item, in characters. */
const AN_ITEM = 16;

const wrapped = (value: bigint) => BigInt.asIntN(64, value);

/** What is no number is 0, and a float loses its fraction. */
function integerOf(value: Json): bigint {
  if (typeof value === 'string') {
    const integer = /^[-+]?\d{1,30}$/.test(value) ? BigInt(value) : 0n;
    return integer === wrapped(integer) ? integer : 0n;
  }
  if (typeof value === 'number') {
    return Math.abs(value) < 2 ** 63
      ? BigInt(Math.trunc(value))
      : fail('a float is too large for an integer', 'unsupported');
  }
  return typeof value === 'object' ? 0n : BigInt(value);
}

const folding =
  (step: (left: bigint, right: bigint) => bigint) =>
  (...values: Json[]) =>
    values.map(integerOf).reduce((left, right) => wrapped(step(left, right)));
const sum = folding((left, right) => left + right);
const divisor = (value: bigint) => value || fail('it divides by zero');

function until(end: bigint): bigint[] {
  return Array.from({ length: Math.abs(Number(end)) }, (_, at) => BigInt(end < 0 ? -at : at));
}

/** The functions of slim-sprig on integers. */
export const NUMBER_FUNCTIONS = {
  int: takes('a', integerOf),
  int64: takes('a', integerOf),
  atoi: takes('s', integerOf),
  add: takes('...a', (...values) => sum(0n, ...values)),
  add1: takes('a', value => sum(value, 1n)),
  sub: takes(
    'aa',
    folding((left, right) => left - right),
  ),
  mul: takes(
    'a...a',
    folding((left, right) => left * right),
  ),
  div: takes(
    'aa',
    folding((left, right) => left / divisor(right)),
  ),
  mod: takes(
    'aa',
    folding((left, right) => left % divisor(right)),
  ),
  max: takes(
    'a...a',
    folding((left, right) => (left > right ? left : right)),
  ),
  min: takes(
    'a...a',
    folding((left, right) => (left < right ? left : right)),
  ),
  until: takes('i', until, { cost: end => Math.abs(Number(end)) * AN_ITEM }),
};
