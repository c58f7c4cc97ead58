import { hash } from 'node:crypto';
import { scalarStyle } from '@plumbline/kustomize';
import { isJsonObject, Json, JsonObject } from '@plumbline/model';

const WIDTH = 80;
const LONGEST_KEY = 128;
const SHORT_ESCAPES = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\'].map((c, i) => [c, '0abtnvfre"\\'[i]]),
);
const ESCAPED = /["\\]|[^\x20-\x7e\xa0-\ud7ff\ue000-\ufffd]/gu;
/** Go takes these for line breaks or marks, with rules of their own. */
const ODD = /[\x85\u2028\u2029\ufeff]/;

class Unprintable extends Error {}

/** Whether values are those of a release's `configDigest`. There is no answer for the few that we cannot print as Go does. */
export function fitsDigest(values: JsonObject, digest: string): boolean | undefined {
  const [algorithm, expected] = digest.split(':');
  const text = printed(values);
  return text === undefined || !/^sha(?:1|256|384|512)$/.test(algorithm)
    ? undefined
    : hash(algorithm, text) === expected;
}

/** Values as helm-controller prints them for the digest: by go-yaml 2, with keys in the order of their bytes. */
export function printed(values: JsonObject): string | undefined {
  try {
    return Object.keys(values).length > 0 ? block(values, '', '') : '';
  } catch (error) {
    if (error instanceof Unprintable) {
      return undefined;
    }
    throw error;
  }
}

/** A map or list that has entries. `opening` starts its first line, and `margin` the others. */
function block(value: JsonObject | Json[], margin: string, opening: string): string {
  const entries = Array.isArray(value)
    ? value.map(item => ['-', item] as const)
    : Object.entries(value)
        .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
        .map(([key, item]) => [`${printKey(key)}:`, item] as const);
  const inner = `${margin}  `;
  const lines = entries.map(([head, item], index) => {
    const start = (index === 0 ? opening : margin) + head;
    if (!(Array.isArray(item) || isJsonObject(item)) || Object.keys(item).length === 0) {
      return scalar(item, `${start} `, inner);
    }
    const below = Array.isArray(item) ? margin : inner;
    return head === '-'
      ? block(item, inner, `${start} `)
      : `${start}\n${block(item, below, below)}`;
  });
  return lines.join('');
}

function printKey(key: string): string {
  if (key.includes('\n') || Buffer.byteLength(key) > LONGEST_KEY) {
    throw new Unprintable();
  }
  return quoted(key);
}

function quoted(text: string): string {
  const style = scalarStyle(text);
  if (ODD.test(text)) {
    throw new Unprintable();
  }
  if (style === 'double') {
    return `"${text.replace(ESCAPED, escape)}"`;
  }
  return style === 'single' ? `'${text.replaceAll("'", "''")}'` : text;
}

function escape(character: string): string {
  const hex = character.codePointAt(0)!.toString(16).toUpperCase();
  const [letter, size] = hex.length > 4 ? ['U', 8] : (hex.length > 2 && ['u', 4]) || ['x', 2];
  return `\\${SHORT_ESCAPES.get(character) ?? letter + hex.padStart(Number(size), '0')}`;
}

function scalar(value: Json, start: string, indent: string): string {
  if (typeof value !== 'string') {
    return `${start}${printOther(value)}\n`;
  }
  const text = quoted(value);
  if (scalarStyle(value) !== 'literal') {
    return `${folded(text, start, indent, text !== value)}\n`;
  }
  const chomping = value.endsWith('\n') ? (/(?:^|\n)\n$/.test(value) && '+') || '' : '-';
  const lines = value.replace(/\n$/, '').split('\n');
  const header = `${start}|${/^[ \n]/.test(value) ? 2 : ''}${chomping}`;
  return [header, ...lines.map(line => line && indent + line), ''].join('\n');
}

/** A line breaks at the first lone space past the width. In double quotes, a run of spaces will do. */
function folded(text: string, start: string, indent: string, hasQuotes: boolean): string {
  const characters = [...text];
  let column = [...start].length;
  const parts = characters.map((character, index) => {
    const [before, after] = [characters[index - 1], characters[index + 1]];
    const isInside = !hasQuotes || (index > 1 && index < characters.length - 2);
    const isGap = character === ' ' && before !== ' ' && (after !== ' ' || text[0] === '"');
    if (!isGap || !isInside || column <= WIDTH) {
      column++;
      return character;
    }
    const next = after === ' ' ? `${indent}\\` : indent;
    column = next.length;
    return `\n${next}`;
  });
  return start + parts.join('');
}

function printOther(value: Json): string {
  if (typeof value === 'object') {
    return JSON.stringify(value);
  }
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) {
    return String(value);
  }
  const size = Math.abs(Number(value));
  if (size < 1e-4 || size >= 1e6) {
    throw new Unprintable();
  }
  return String(value);
}
