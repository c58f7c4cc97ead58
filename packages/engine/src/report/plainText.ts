/** Control characters, Unicode's line breaks, a byte-order mark, and what reverses the direction of text. */
const STEERING = /[^\P{Cc}\n\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** A manifest's text must not move the cursor, or recolour, overwrite or reorder a line. */
export function inert(text: string): string {
  return text.replace(STEERING, character => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, '0')}`;
  });
}

/** Text that must not start a line of its own, such as a name. */
export function oneLine(text: string): string {
  return text.replaceAll('\n', '\\n');
}

/** More backticks than any run of them in the text, so that the text cannot end the code that they start. */
function delimiter(text: string, least: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** Lines, each with its line break, as a Markdown code block. */
export function fenced(text: string, language: string): string {
  const fence = delimiter(text, 3);
  return text && `${fence}${language}\n${inert(text)}${fence}\n`;
}

/**
 * A sentence as Markdown. All but plain words become code, since a forge finds mentions, references and links even in
 * text that is escaped.
 */
export function prose(sentence: string): string {
  return inert(oneLine(sentence))
    .split(/[ \t]+/)
    .map(word => {
      const [, body, stop] = /^(.*?)([,.:;]?)$/s.exec(word) ?? [];
      if (/^(?:[A-Za-z]*(?:'s)?|\u2192|\d{1,6})$/.test(body)) {
        return word;
      }
      const [ticks, pad] = [delimiter(body, 1), body.includes('`') ? ' ' : ''];
      return ticks + pad + body + pad + ticks + stop;
    })
    .join(' ');
}
