import { formatFloat, scalarStyle } from '@plumbline/kustomize';
import { isJsonObject, Json } from '@plumbline/model';
import { TemplateError } from './TemplateError';

const WIDTH = 80;
const LONGEST_KEY = 128;
const ESCAPED = /["\\\u2028\u2029]|[^\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
const LETTERS = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029'].map((c, i) => [c, '0abtnvfre"\\NLP'[i]]),
);

/**
 * A value as `sigs.k8s.io/yaml` writes it. Templates work on this text, so its quotes, its order and the places where it
 * folds a line all bear on what comes out.
 */
export function goYaml(value: Json): string {
  return `${block(value, 0, 0)}\n`;
}

/** `column` is where the value starts, and `margin` where its further entries do. */
function block(value: Json, margin: number, column: number): string {
  const lines = (entries: string[]) => entries.join(`\n${' '.repeat(margin)}`);
  if (Array.isArray(value)) {
    return lines(value.map(item => `- ${block(item, margin + 2, margin + 2)}`)) || '[]';
  }
  if (isJsonObject(value)) {
    const keys = Object.keys(value).sort(byNaturalOrder);
    return lines(keys.map(key => field(key, value[key], margin))) || '{}';
  }
  if (typeof value === 'string') {
    return scalar(value, ' '.repeat(margin || 2), column);
  }
  return typeof value === 'number' && !Number.isSafeInteger(value)
    ? formatFloat(value)
    : String(value);
}

function field(key: string, value: Json, margin: number): string {
  if (key.includes('\n') || Buffer.byteLength(key) > LONGEST_KEY) {
    throw new TemplateError('a key is very long, or has several lines', 'unsupported');
  }
  const head = `${scalar(key, '', -Infinity)}:`;
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) {
    return `${head} ${block(value, margin + 2, margin + [...head].length + 1)}`;
  }
  const inner = Array.isArray(value) ? margin : margin + 2;
  return `${head}\n${' '.repeat(inner)}${block(value, inner, inner)}`;
}

function scalar(text: string, indent: string, column: number): string {
  switch (scalarStyle(text)) {
    case 'literal': {
      const keeps = text === '\n' || text.endsWith('\n\n') ? '+' : '';
      const header = `|${/^[ \n]/.test(text) ? 2 : ''}${text.endsWith('\n') ? keeps : '-'}`;
      const lines = text.replace(/\n$/, '').split('\n');
      return [header, ...lines.map(line => line && indent + line)].join('\n');
    }
    case 'single':
      return `'${folded(text.replaceAll("'", "''"), indent, column + 1)}'`;
    case 'double':
      return `"${folded(text.replace(ESCAPED, escape), indent, column + 1, true)}"`;
    default:
      return folded(text, indent, column);
  }
}

function escape(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  const [letter, digits] = hex.length <= 2 ? ['x', 2] : (hex.length <= 4 && ['u', 4]) || ['U', 8];
  return `\\${LETTERS.get(character) ?? letter + hex.padStart(Number(digits), '0')}`;
}

/** A line breaks at the first space past the width. Only double quotes can break before another space. */
function folded(text: string, indent: string, start: number, escapes = false): string {
  let column = start;
  const characters = [...text];
  const written = characters.map((character, at) => {
    const [before = ' ', after] = [characters[at - 1], characters[at + 1]];
    const mayBreak = character === ' ' && before !== ' ' && after && (escapes || after !== ' ');
    if (!mayBreak || column <= WIDTH) {
      column++;
      return character;
    }
    const lead = after === ' ' ? `${indent}\\` : indent;
    column = lead.length;
    return `\n${lead}`;
  });
  return written.join('');
}

/** Letters come after all else, and runs of digits are compared as numbers. */
function byNaturalOrder(left: string, right: string): number {
  let at = 0;
  while (at < left.length && left[at] === right[at]) {
    at++;
  }
  if (at === left.length || at === right.length) {
    return left.length - right.length;
  }
  const byCode = left.charCodeAt(at) - right.charCodeAt(at);
  const [isLeftLetter, isRightLetter] = [left, right].map(key => /\p{L}/u.test(key[at]));
  if (isLeftLetter || isRightLetter) {
    return Number(isLeftLetter) - Number(isRightLetter) || byCode;
  }
  const lead = /[1-9]0*$/.test(left.slice(0, at)) && [left[at], right[at]].includes('0') ? '1' : '';
  const [a, b] = [left, right].map(key => /^\d*/.exec(key.slice(at))?.[0] ?? '');
  return Number(lead + a) - Number(lead + b) || a.length - b.length || byCode;
}
