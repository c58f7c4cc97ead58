import { hash } from 'node:crypto';
import { posix } from 'node:path';
import { Json } from '@plumbline/model';
import { plain, quoted } from './format';
import { TemplateError } from './TemplateError';
import { fail, takes } from './TemplateFunction';

const LONGEST_SLUG = 63;
const SPACE = [...'\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000']
  .concat(Array.from({ length: 11 }, (_, index) => String.fromCharCode(0x2000 + index)))
  .join('');
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

/** The items of a list as text, or else the value itself. Nothing is left out. */
export function textsOf(value: Json): string[] {
  return (Array.isArray(value) ? value : [value]).filter(item => item !== null).map(plain);
}

/** The checksum from which Flux Operator makes ids, in decimal. */
export function adler32(text: string): string {
  let [low, high] = [1, 0];
  for (const byte of Buffer.from(text)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return String(high * 65536 + low);
}

/** Go maps one letter to one letter. */
const eachLetter = (change: (letter: string) => string) => (text: string) =>
  text.replace(/\p{L}/gu, letter =>
    change(letter).length === letter.length ? change(letter) : letter,
  );
const upper = eachLetter(letter => letter.toUpperCase());
const split = (separator: string, text: string) => (separator ? text.split(separator) : [...text]);
const indent = (width: bigint, text: string) =>
  repeat(width, ' ') + text.replaceAll('\n', `\n${repeat(width, ' ')}`);
const indenting = {
  cost: (width: bigint, text: string) => Number(width) * split('\n', text).length,
};

function repeat(count: bigint, text: string): string {
  return count < 0 ? fail('a count is negative') : text && text.repeat(Number(count));
}

function trimmed(unwanted: string, text: string): string {
  const [set, characters] = [new Set(unwanted), [...text]];
  const isKept = (character: string) => !set.has(character);
  return characters
    .slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1)
    .join('');
}

function substring(start: bigint, end: bigint, text: string): string {
  const bytes = Buffer.from(text);
  const from = Math.max(Number(start), 0);
  const to = start >= 0 && (end < 0 || end > bytes.length) ? bytes.length : Number(end);
  return from > to || to > bytes.length
    ? fail('substr reaches outside its text')
    : bytes.toString('utf8', from, to);
}

function truncated(length: bigint, text: string): string {
  const bytes = Buffer.from(text);
  return String(length < 0 ? bytes.subarray(Number(length)) : bytes.subarray(0, Number(length)));
}

function decoded(text: string): string {
  const letters = text.replace(/[\r\n]/g, '');
  if (!BASE64.test(letters) || letters.length % 4 !== 0) {
    throw new TemplateError('b64dec is given text that is not base64', 'unsupported');
  }
  return Buffer.from(letters, 'base64').toString();
}

/** A long one is cut at the end of a word. */
function slugify(text: string): string {
  if (/[^\0-\x7f]/.test(text)) {
    throw new TemplateError('slugify is given text that is not ASCII', 'unsupported');
  }
  const words = text.replace(/["']/g, '').replaceAll('&', 'and').replaceAll('@', 'at');
  const slug = trimmed('-_', words.toLowerCase().replace(/\W+/g, '-'));
  const lastBreak = slug.length > LONGEST_SLUG ? slug.lastIndexOf('-', LONGEST_SLUG) : -1;
  return slug.slice(0, lastBreak < 0 ? LONGEST_SLUG : lastBreak);
}

/** The functions on text of slim-sprig, and the operator's `slugify`. */
export const TEXT_FUNCTIONS = {
  quote: takes('...a', (...values) => textsOf(values).map(quoted).join(' ')),
  squote: takes('...a', (...values) =>
    textsOf(values)
      .map(text => `'${text}'`)
      .join(' '),
  ),
  cat: takes('...a', (...values) => textsOf(values).join(' ')),
  toString: takes('a', plain),
  upper: takes('s', upper),
  lower: takes(
    's',
    eachLetter(letter => letter.toLowerCase()),
  ),
  title: takes('s', text => text.replace(/(?<=^|\s|[^\w\x80-\u{10ffff}])\p{L}/gu, upper)),
  trim: takes('s', text => trimmed(SPACE, text)),
  trimAll: takes('ss', trimmed),
  trimPrefix: takes('ss', (start, text) =>
    text.startsWith(start) ? text.slice(start.length) : text,
  ),
  trimSuffix: takes('ss', (end, text) =>
    end && text.endsWith(end) ? text.slice(0, -end.length) : text,
  ),
  hasPrefix: takes('ss', (start, text) => text.startsWith(start)),
  hasSuffix: takes('ss', (end, text) => text.endsWith(end)),
  contains: takes('ss', (part, text) => text.includes(part)),
  replace: takes(
    'sss',
    (old, fresh, text) => (old ? text.split(old) : ['', ...text, '']).join(fresh),
    { cost: (old, fresh, text) => split(old, text).length * fresh.length },
  ),
  repeat: takes('is', repeat, { cost: (count, text) => Number(count) * text.length }),
  indent: takes('is', indent, indenting),
  nindent: takes('is', (width, text) => `\n${indent(width, text)}`, indenting),
  trunc: takes('is', truncated),
  substr: takes('iis', substring),
  splitList: takes('ss', split),
  split: takes('ss', (separator, text) =>
    Object.fromEntries(split(separator, text).map((part, index) => [`_${index}`, part])),
  ),
  join: takes('sa', (separator, list) => textsOf(list).join(separator), {
    cost: (separator, list) => separator.length * textsOf(list).length,
  }),
  base: takes('s', path => posix.basename(path) || (path ? '/' : '.')),
  b64enc: takes('s', text => Buffer.from(text).toString('base64')),
  b64dec: takes('s', decoded),
  sha1sum: takes('s', text => hash('sha1', text)),
  sha256sum: takes('s', text => hash('sha256', text)),
  adler32sum: takes('s', adler32),
  slugify: takes('s', slugify),
};
