import { scalarStyle } from '@plumbline/kustomize';
import { Schema } from 'yaml';
import { inert } from './plainText';

let typed: RegExp | undefined;

/** Whether YAML 1.1 or 1.2 takes text for another type. Go's readers have their own view, which `scalarStyle` knows. */
function isTyped(text: string): boolean {
  // Made only now, so that a command which prints no YAML need not load the library.
  if (!typed) {
    const { tags, compat } = new Schema({ schema: 'core', compat: 'yaml-1.1' });
    typed = new RegExp(
      [...tags, ...(compat ?? [])].flatMap(({ test }) => test?.source ?? []).join('|'),
    );
  }
  return typed.test(text);
}

/** Most text is this, and is spared the slower checks. */
const WORD = /^[A-Za-z][\w./-]*$/;
const UNREADABLE = /[\p{Cs}\ufeff\ufffe\uffff]/gu;
/** kustomize escapes these, and every reader takes them as they are. */
const EMOJI = /[\u{10000}-\u{10ffff}]/gu;
/** A block cannot be blank or end in a blank line, and Go takes a tab at its start for indentation. */
const UNFIT_FOR_BLOCK = /^\n*\t|^[ \t\n]*$|\n[ \t]+$/;

/** A single value. The lines of a block start with `indent`. */
export function yamlScalar(value: unknown, indent: string): string {
  if (typeof value !== 'string') {
    return String(value ?? null);
  }
  if (!value.includes('\n') || UNFIT_FOR_BLOCK.test(value) || escaped(value) !== value) {
    return yamlLine(value);
  }
  const body = value.replace(/\n$/, '');
  const chomping = body === value ? '-' : (/\n[ \t]*$/.test(body) && '+') || '';
  const header = `|${/^\n* /.test(value) ? 2 : ''}${chomping}`;
  return header + `\n${body}`.replace(/\n(?=[^\n])/g, `\n${indent}`);
}

/** Text on one line, with quotes if any reader needs them. It holds nothing that {@link inert} would change. */
export function yamlLine(text: string): string {
  const style = styleOf(text);
  if (style === 'plain' && !isTyped(text)) {
    return text;
  }
  return style === 'single' && text.includes('"') && !text.includes("'")
    ? `'${text}'`
    : doubleQuoted(text);
}

/** The form that any text can take, in any place. */
export function doubleQuoted(text: string): string {
  return WORD.test(text) ? `"${text}"` : escaped(JSON.stringify(text));
}

function styleOf(text: string): ReturnType<typeof scalarStyle> {
  if (WORD.test(text)) {
    return 'plain';
  }
  return escaped(text) === text ? scalarStyle(text.replace(EMOJI, 'x')) : 'double';
}

function escaped(text: string): string {
  return inert(text).replace(UNREADABLE, char => `\\u${char.charCodeAt(0).toString(16)}`);
}
