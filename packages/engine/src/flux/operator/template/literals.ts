import { JsonScalar } from '@plumbline/model';
import { Scanner } from './Scanner';
import { TemplateError } from './TemplateError';

const QUOTED = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`/y;
const CHARACTER = /'(?:[^'\\\n]|\\[^'\n]{1,9}|\\')'/uy;
const NUMBER = /[-+]?\.?\d(?:[eE][-+]|[\w.])*/y;
const KEYWORD = /(?:true|false|nil)(?![\p{L}\p{Nd}_])/uy;
const INTEGER = /^(?:0x[\da-f]+|0o[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FLOAT = /^(?=.*[.e])(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;
const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[0-3][0-7]{2}|.)/g;

/** The letters of Go's escapes, and what they stand for. */
export const ESCAPES = new Map([...'abfnrtv\\"'].map((c, i) => [c, '\x07\b\f\n\r\t\v\\"'[i]]));

/** The constant that is here, if one is. An integer is a `bigint`, and only a float is a `number`. */
export function takeLiteral(scanner: Scanner): JsonScalar | undefined {
  const keyword = scanner.take(KEYWORD);
  if (keyword) {
    return keyword === 'nil' ? null : keyword === 'true';
  }
  const number = scanner.take(NUMBER);
  if (number) {
    return numberOf(number);
  }
  const character = scanner.take(CHARACTER);
  if (character) {
    return BigInt((character === "'\\''" ? "'" : unescaped(character)).codePointAt(0) ?? 0);
  }
  return takeString(scanner);
}

/** The string constant that is here, if one is. */
export function takeString(scanner: Scanner): string | undefined {
  const quoted = scanner.take(QUOTED);
  return quoted?.startsWith('`')
    ? quoted.slice(1, -1).replaceAll('\r', '')
    : quoted && unescaped(quoted);
}

function numberOf(written: string): bigint | number {
  const digits = written
    .replace(/^[-+]|(?<=[\da-f])_(?=[\da-f])/gi, '')
    .replace(/^0(?=\d+$)/, '0o');
  const sign = written.startsWith('-') ? -1 : 1;
  if (INTEGER.test(digits) && digits.length < 70 && BigInt(digits) < 2n ** 63n) {
    return BigInt(sign) * BigInt(digits);
  }
  if (FLOAT.test(digits) && Number.isFinite(Number(digits))) {
    return sign * Number(digits);
  }
  throw new TemplateError('a number is not written as one. If it is text, put it in quotes');
}

function unescaped(quoted: string): string {
  return quoted.slice(1, -1).replace(ESCAPE, escape => {
    const [, letter] = escape;
    if (escape.length === 2) {
      const character = ESCAPES.get(letter);
      if (!character) {
        throw new TemplateError('a string has an escape that Go does not know. Write \\\\ for \\');
      }
      return character;
    }
    const code = /\d/.test(letter) ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2), 16);
    if (code > 0x7f && letter.toLowerCase() !== 'u') {
      throw new TemplateError('a string has a byte that is not ASCII. Use \\u', 'unsupported');
    }
    return String.fromCodePoint(code);
  });
}
