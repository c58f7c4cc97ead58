import { Cursor } from './Cursor';

const NEVER_FIRST = new Set(',[]{}#&*!|>\'"%@`');
/** The character that ends a line of such text: a line break, a colon before white space, or a # after some. */
const ENDING = /\n|:(?![^ \t\n])|#(?<=[ \t]#)/g;
const ENDING_IN_FLOW = /[\n,[\]{}?]|:(?![^ \t\n])|#(?<=[ \t]#)/g;

/** Whether text without quotes can start at the cursor. */
export function atPlainScalar(cursor: Cursor, inFlow: boolean): boolean {
  const char = cursor.char;
  if (char === '?' || char === ':') {
    return !inFlow && !cursor.isBlank(1);
  }
  return char === '-' ? !cursor.isBlank(1) : char !== undefined && !NEVER_FIRST.has(char);
}

/** Reads text without quotes, which goes on in lines that are indented beyond `parent`, and the space after it. */
export function readPlainScalar(cursor: Cursor, parent: number, inFlow: boolean): string {
  let text = readLine(cursor, inFlow);
  while (cursor.char === '\n') {
    const breaks = skipBreaks(cursor, parent);
    if (cursor.atEnd || (!inFlow && cursor.column <= parent) || endsAt(cursor, inFlow)) {
      break;
    }
    text += (breaks === 1 ? ' ' : '\n'.repeat(breaks - 1)) + readLine(cursor, inFlow);
  }
  return text;
}

function endsAt(cursor: Cursor, inFlow: boolean): boolean {
  return cursor.char === '#' || cursor.atIndicator(':') || (inFlow && isFlowIndicator(cursor.char));
}

function isFlowIndicator(char: string | undefined): boolean {
  return (
    char === ',' || char === ']' || char === '}' || char === '[' || char === '{' || char === '?'
  );
}

function readLine(cursor: Cursor, inFlow: boolean): string {
  const { text, position: start } = cursor;
  const ending = inFlow ? ENDING_IN_FLOW : ENDING;
  ending.lastIndex = start;
  const here = ending.test(text) ? ending.lastIndex - 1 : text.length;
  let end = here;
  while (end > start && (text[end - 1] === ' ' || text[end - 1] === '\t')) {
    end--;
  }
  cursor.take(here - start);
  return text.slice(start, end);
}

function skipBreaks(cursor: Cursor, parent: number): number {
  const firstLine = cursor.line;
  for (let char = cursor.char; char === '\n' || char === ' ' || char === '\t'; char = cursor.char) {
    if (char === '\n') {
      cursor.nextLine();
    } else if (char === '\t' && cursor.column <= parent) {
      cursor.failOnTab();
    } else if (char === ' ') {
      cursor.skipSpaces();
    } else {
      cursor.position++;
    }
  }
  return cursor.line - firstLine;
}
