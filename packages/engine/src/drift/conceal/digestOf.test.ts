import { OpaqueValue } from '../../secrets/OpaqueValue';
import { digestOf } from './digestOf';

const key = new TextEncoder().encode('key');

it('gives the digests that stored acceptances have, or each would reopen', () => {
  expect(digestOf({ declared: 2, live: { b: 'x', a: [true] } }, key)).toBe(
    'd1148f3e41911d0c36c23498e42a3f5863b0c11f7b1c8995f26d9b9525762e9e',
  );
  expect(digestOf({ live: new OpaqueValue('hunter2', { secret: true }) }, key)).toBe(
    '9e89a54765f63e657100769aab0a3bc1ff9f203cdee04fd42ce771ea82401c4c',
  );
});
