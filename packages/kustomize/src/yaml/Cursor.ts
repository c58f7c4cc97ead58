import { BuildError } from '../BuildError';

const SPACE = 0x20;
const TAB_ADVICE = 'A tab is used as indentation. Indent with spaces.';

/** A comment, from its `#` to the end of its line. */
export interface Comment {
  line: number;
  column: number;
  text: string;
}

/** A position in YAML text whose lines all end in `\n`. */
export class Cursor {
  position = 0;
  lineStart = 0;
  /** The line on which the last token ended. */
  tokenLine = 0;
  /** How many comments so far had a token before them on their line. */
  lineComments = 0;

  constructor(
    readonly text: string,
    public line: number,
    /** Collects the comments, if they are wanted. */
    readonly comments?: Comment[],
  ) {}

  /** The character at the cursor; `undefined` at the end of the text. */
  get char(): string | undefined {
    return this.text[this.position];
  }

  get column(): number {
    return this.position - this.lineStart;
  }

  /** Whether the token at the cursor is the first of its line. */
  get opensLine(): boolean {
    return this.line > this.tokenLine;
  }

  /** Whether the text ends here, or the document does. */
  get atEnd(): boolean {
    return (
      this.position >= this.text.length ||
      (this.position === this.lineStart && (this.atMarker('---') || this.atMarker('...')))
    );
  }

  atMarker(marker: '---' | '...'): boolean {
    return this.column === 0 && this.text.startsWith(marker, this.position) && this.isBlank(3);
  }

  /** Whether `indicator` is here, with white space after it. */
  atIndicator(indicator: string): boolean {
    return this.char === indicator && this.isBlank(1);
  }

  /** Whether white space, or the end of the text, is this far ahead. */
  isBlank(ahead: number): boolean {
    const char = this.text[this.position + ahead];
    return char === ' ' || char === '\n' || char === '\t' || char === undefined;
  }

  /** Moves past a token, or the rest of one. */
  take(length = 1): void {
    this.position += length;
    this.tokenLine = this.line;
  }

  /** Takes what a sticky pattern matches here. */
  takeMatch(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.text);
    this.take(match?.[0].length ?? 0);
    return match;
  }

  /** Moves past the line break at the cursor. */
  nextLine(): void {
    this.line++;
    this.lineStart = ++this.position;
  }

  /** Moves past the comment at the cursor. */
  skipComment(): void {
    const { line, column, position } = this;
    this.lineComments += this.opensLine ? 0 : 1;
    this.toLineEnd();
    this.comments?.push({ line, column, text: this.text.slice(position, this.position) });
  }

  skipSpaces(): void {
    const { text } = this;
    let { position } = this;
    while (position < text.length && text.charCodeAt(position) === SPACE) {
      position++;
    }
    this.position = position;
  }

  toLineEnd(): void {
    const end = this.text.indexOf('\n', this.position);
    this.position = end < 0 ? this.text.length : end;
  }

  /**
   * Moves to the next token. Where a key of a block map could start, a tab is refused, even on an empty line.
   * `tabs` says where they are fine: `nowhere`, on the rest of this `line`, or `anywhere`.
   */
  skip(tabs: 'nowhere' | 'line' | 'anywhere'): void {
    const startLine = this.line;
    for (;;) {
      const char = this.char;
      if (char === ' ') {
        this.skipSpaces();
      } else if (char === '\n') {
        this.nextLine();
      } else if (char === '#') {
        this.#skipComments();
      } else if (char !== '\t') {
        return;
      } else if (tabs === 'anywhere' || (tabs === 'line' && this.line === startLine)) {
        this.position++;
      } else {
        this.failOnTab();
      }
    }
  }

  /** Between two comments that have lines of their own, any white space is fine. */
  #skipComments(): void {
    this.skipComment();
    const gap = /[ \t\n]{0,500}#/y;
    gap.lastIndex = this.position;
    if (this.opensLine && gap.test(this.text)) {
      while (this.char !== '#') {
        if (this.char === '\n') {
          this.nextLine();
        } else {
          this.position++;
        }
      }
    }
  }

  failOnTab(): never {
    return this.fail(TAB_ADVICE);
  }

  fail(message: string, line = this.line): never {
    throw new BuildError('invalid-yaml', message, line);
  }
}
