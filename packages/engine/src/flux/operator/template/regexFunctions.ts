import type { RE2JS } from 're2js';
import { fail, takes } from './TemplateFunction';

const REFERENCE = /\$(?:\$|\{(\w+)\}|(\w+))/g;
/** Compiling a pattern is worth this many characters. */
const COMPILING = 2000;

const searching = {
  cost: (pattern: string, text: string, replacement = '') =>
    COMPILING + (pattern.length + replacement.length) * text.length * 4,
};

function compiled(pattern: string): RE2JS | undefined {
  // Loading it takes longer than most renders, and few templates need it.
  const re2 = (require('re2js') as typeof import('re2js')).RE2JS;
  try {
    return re2.compile(pattern);
  } catch {
    return undefined;
  }
}

function matcherOf(pattern: string, text: string) {
  return (compiled(pattern) ?? fail('a regular expression is not valid')).matcher(text);
}

/** Go passes over an empty match that comes right after another match. */
function replaceAll(pattern: string, text: string, replacement: string, expands: boolean): string {
  const matcher = matcherOf(pattern, text);
  const group = (name: string) => {
    try {
      return matcher.group(/^(0|[1-9]\d*)$/.test(name) ? Number(name) : name) ?? '';
    } catch {
      return '';
    }
  };
  const expanded = () =>
    replacement.replace(REFERENCE, (whole, braced, bare) =>
      whole === '$$' ? '$' : group(braced ?? bare),
    );
  let [result, end] = ['', -1];
  while (matcher.find()) {
    if (matcher.end() > end) {
      result +=
        text.slice(Math.max(end, 0), matcher.start()) + (expands ? expanded() : replacement);
      end = matcher.end();
    }
  }
  return result + text.slice(Math.max(end, 0));
}

function find(pattern: string, text: string): string {
  const matcher = matcherOf(pattern, text);
  return matcher.find() ? (matcher.group() ?? '') : '';
}

/** Those of slim-sprig that take a regular expression, in Go's syntax. */
export const REGEX_FUNCTIONS = {
  regexMatch: takes(
    'ss',
    (pattern, text) => compiled(pattern)?.matcher(text).find() ?? false,
    searching,
  ),
  regexFind: takes('ss', find, searching),
  regexReplaceAll: takes('sss', (...args) => replaceAll(...args, true), searching),
  regexReplaceAllLiteral: takes('sss', (...args) => replaceAll(...args, false), searching),
};
