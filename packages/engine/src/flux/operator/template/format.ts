import { formatFloat } from '@plumbline/kustomize';
import { isJsonObject, Json } from '@plumbline/model';
import { ESCAPES } from './literals';
import { TemplateError } from './TemplateError';

const LETTERS = new Map([...ESCAPES].map(([letter, character]) => [character, letter]));
const VERB = /%([-+# 0]*)(\d*)(?:\.(\d*))?([^]?)/g;
const WIDEST = 1000;

/** Go orders text by its bytes. */
export function byBytes(left: string, right: string): number {
  return Buffer.compare(Buffer.from(left), Buffer.from(right));
}

/** A value as Go's `%v` writes it. */
export function plain(value: Json): string {
  if (Array.isArray(value)) {
    return `[${value.map(plain).join(' ')}]`;
  }
  if (isJsonObject(value)) {
    const keys = Object.keys(value).sort(byBytes);
    return `map[${keys.map(key => `${key}:${plain(value[key])}`).join(' ')}]`;
  }
  return typeof value === 'number' ? formatFloat(value) : String(value ?? '<nil>');
}

/** Text as Go's `%q` writes it. */
export function quoted(text: string): string {
  const escape = (character: string) => {
    const code = character.codePointAt(0) ?? 0;
    const [letter, digits] = code < 0x80 ? ['x', 2] : (code < 0x10000 && ['u', 4]) || ['U', 8];
    return `\\${LETTERS.get(character) ?? letter + code.toString(16).padStart(Number(digits), '0')}`;
  };
  return `"${text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, escape)}"`;
}

/** Go's `Sprintf`, for the verbs that suit their values. For any other, Go writes a complaint into the text. */
export function printf(format: string, ...values: Json[]): string {
  const left = [...values];
  const text = format.replace(
    VERB,
    (_, flags: string, width: string, precision: string | undefined, verb: string) => {
      if (verb === '%') {
        return '%';
      }
      const value = left.shift();
      const isSimple = /^[-0]?$/.test(flags) && Number(width) <= WIDEST;
      const isPadded = width !== '' && typeof value === 'object' && value !== null;
      const body =
        value === undefined || !isSimple || isPadded ? undefined : write(verb, value, precision);
      if (body === undefined) {
        throw new TemplateError('printf has a verb that does not suit its value', 'unsupported');
      }
      const padding = (flags === '0' ? '0' : ' ').repeat(
        Math.max(Number(width) - [...body].length, 0),
      );
      const sign = flags === '0' && typeof value !== 'string' && body.startsWith('-') ? '-' : '';
      return flags === '-' ? body + padding : sign + padding + body.slice(sign.length);
    },
  );
  if (left.length > 0) {
    throw new TemplateError('printf has more values than verbs', 'unsupported');
  }
  return text;
}

function write(verb: string, value: Json, precision?: string): string | undefined {
  if (typeof value === 'string') {
    const text = precision === undefined ? value : [...value].slice(0, +precision).join('');
    return { v: text, s: text, q: quoted(text) }[verb];
  }
  if (typeof value === 'number' && verb === 'f') {
    return fixed(value, Number(precision ?? 6));
  }
  if (precision !== undefined) {
    return undefined;
  }
  if (typeof value === 'bigint') {
    const base = { v: 10, d: 10, x: 16, o: 8, b: 2 }[verb];
    return base === undefined ? undefined : value.toString(base);
  }
  return verb === 'v' || (verb === 't' && typeof value === 'boolean') ? plain(value) : undefined;
}

/** At an exact half Go rounds to even, and JavaScript away from zero. */
function fixed(value: number, digits: number): string | undefined {
  if (digits > 20 || Math.abs(value) >= 1e21) {
    return undefined;
  }
  const [, kept, rest] = new RegExp(`^(.*\\.\\d{${digits}})(.*)`).exec(value.toFixed(100)) ?? [];
  const down = kept.replace(/\.$/, '');
  return /^50*$/.test(rest) && /[02468]$/.test(down) ? down : value.toFixed(digits);
}
