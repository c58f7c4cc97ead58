import type { JsonScalar } from '@plumbline/model';
import { canonicalTimestamp } from './timestamp';

/** What text without quotes means. A float may be infinite or NaN. */
export interface Resolved {
  tag: 'str' | 'int' | 'float' | 'bool' | 'null' | 'timestamp';
  value: JsonScalar;
}

function words(tag: Resolved['tag'], value: JsonScalar, spellings: string[]) {
  return spellings.map((spelling): [string, Resolved] => [spelling, { tag, value }]);
}

const WORDS = new Map([
  ...words('null', null, ['', '~', 'null', 'Null', 'NULL']),
  ...words('bool', true, ['true', 'True', 'TRUE']),
  ...words('bool', false, ['false', 'False', 'FALSE']),
  ...words('float', NaN, ['.nan', '.NaN', '.NAN']),
  ...words('float', Infinity, ['.inf', '.Inf', '.INF', '+.inf', '+.Inf', '+.INF']),
  ...words('float', -Infinity, ['-.inf', '-.Inf', '-.INF']),
]);

const WORDS_11 = new Map([
  ...words('bool', true, ['y', 'Y', 'yes', 'Yes', 'YES', 'on', 'On', 'ON']),
  ...words('bool', false, ['n', 'N', 'no', 'No', 'NO', 'off', 'Off', 'OFF']),
]);

const LONGEST_WORD = 5;
const SMALL_INTEGER = /^(?:0|-?[1-9]\d{0,14})$/;
/** As common as numbers, and none: `100m`, `128Mi`, `30s`. */
const QUANTITY = /^\d+(?:[mskhMG]|[KMGT]i)$/;
const INTEGER =
  /^([-+]?)(?:(0x0*[\da-f]{1,16}|0b0*[01]{1,64}|[1-9]\d{0,19})|0o?0*([0-7]{1,22})|0)$/i;
/** Go takes `0b-1` for -1. */
const SIGN_AFTER_BASE = /^(0[bo])([-+])/;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** What the reader of resources takes plain text for, or `undefined` for a string. */
export function resolve(text: string): Resolved | undefined {
  const word = text.length <= LONGEST_WORD ? WORDS.get(text) : undefined;
  const first = text[0];
  if (
    word ||
    !((first >= '0' && first <= '9') || first === '-' || first === '+' || first === '.')
  ) {
    return word;
  }
  if (SMALL_INTEGER.test(text)) {
    return { tag: 'int', value: Number(text) };
  }
  if (QUANTITY.test(text)) {
    return undefined;
  }
  const timestamp = canonicalTimestamp(text);
  if (timestamp) {
    return { tag: 'timestamp', value: timestamp };
  }
  const digits = text.replace(first === '.' ? /(?<=\d)_(?=\d)/g : /_/g, '');
  const integer = parseInteger(digits);
  if (integer !== undefined) {
    return { tag: 'int', value: Number.isSafeInteger(Number(integer)) ? Number(integer) : integer };
  }
  return FLOAT.test(digits) && Number.isFinite(Number(digits))
    ? { tag: 'float', value: Number(digits) }
    : undefined;
}

/** The same for the reader of kustomization files, to which `yes` is true and a date stays as typed. */
export function resolve11(text: string): Resolved | undefined {
  const resolved = (text.length <= LONGEST_WORD && WORDS_11.get(text)) || resolve(text);
  return resolved?.tag === 'timestamp' || (resolved && /^0_*o_*[-+]/.test(text))
    ? undefined
    : resolved;
}

/** Whether the reader of kustomization files takes plain text for a string. */
export function isStringIn11(text: string): boolean {
  return resolve11(text) === undefined;
}

/** Whether either reader takes plain text for something else than a string. */
export function needsQuotes(text: string): boolean {
  return resolve(text) !== undefined || WORDS_11.has(text);
}

/** Integers are those of 64 bits; larger ones are floats. */
function parseInteger(text: string): bigint | undefined {
  const match = INTEGER.exec(text.replace(SIGN_AFTER_BASE, '$2$1'));
  if (!match) {
    return undefined;
  }
  const [, sign, digits, octal = '0'] = match;
  const magnitude = BigInt(digits ?? `0o${octal}`);
  if (sign === '-') {
    return magnitude <= BigInt(2 ** 63) ? -magnitude : undefined;
  }
  return magnitude < BigInt(sign ? 2 ** 63 : 2 ** 64) ? magnitude : undefined;
}
