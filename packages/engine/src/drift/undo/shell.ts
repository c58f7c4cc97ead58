import { stringifyJson } from '@plumbline/model';

/** One word of a POSIX shell. */
function shellWord(text: string): string {
  return /^[\w./:-][\w./:=-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/**
 * JSON on one line, which reads as it runs in any terminal. A character beyond U+FFFF stays as it is: kubectl reads a
 * patch as YAML, which refuses the pair of escapes that JSON would need.
 */
export function plainJson(value: unknown): string {
  return stringifyJson(value).replace(
    /[^ -~\u{10000}-\u{10ffff}]/gu,
    unit => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A command line. There is none for words that a terminal would not show as they are. */
export function commandLine(words: readonly string[]): string | undefined {
  return words.some(word => /[\p{C}\p{Zl}\p{Zp}]/u.test(word))
    ? undefined
    : words.map(shellWord).join(' ');
}
