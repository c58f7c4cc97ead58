import { TemplateError } from './TemplateError';

const OPENING = /<<(?:-[ \t\r\n])?/y;
const CLOSING = /[ \t\r\n]+->>[ \t\r\n]*|[ \t\r\n]*>>/y;
const COMMENT = /\/\*[^]*?\*\//y;
const CLOSING_AT_ONCE = /[ \t\r\n]->>[ \t\r\n]*|>>/y;
const SPACE = /[ \t\r\n]+/y;

/** A place in a template whose actions are written `<< >>`. */
export class Scanner {
  line = 1;
  #at = 0;

  constructor(private readonly text: string) {}

  /** Moves past a sticky pattern, if it is here. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.text)?.[0];
    return found === undefined ? found : this.#advance(found.length);
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.text);
  }

  /** The text up to the next action, less what a trim marker removes. */
  takeText(): string {
    const end = this.text.indexOf('<<', this.#at);
    const text = this.#advance((end < 0 ? this.text.length : end) - this.#at);
    let length = text.length;
    if (this.sees(/<<-[ \t\r\n]/y)) {
      while (length > 0 && ' \t\r\n'.includes(text[length - 1])) {
        length--;
      }
    }
    return text.slice(0, length);
  }

  /** Enters an action, or passes a comment. `undefined` at the end of the template. */
  open(): 'action' | 'comment' | undefined {
    if (!this.take(OPENING)) {
      return undefined;
    }
    if (!this.sees(/\/\*/y)) {
      this.skipSpace();
      return 'action';
    }
    if (!this.take(COMMENT) || !this.take(CLOSING_AT_ONCE)) {
      throw new TemplateError('a comment must end with */>>');
    }
    return 'comment';
  }

  isAtClosing(): boolean {
    return this.sees(CLOSING);
  }

  close(): void {
    if (!this.take(CLOSING)) {
      throw new TemplateError('an action has more than it takes, or lacks its >>');
    }
  }

  /** The space before a trim marker is a part of the marker. */
  skipSpace(): boolean {
    return !this.isAtClosing() && this.take(SPACE) !== undefined;
  }

  #advance(length: number): string {
    const passed = this.text.slice(this.#at, this.#at + length);
    this.#at += length;
    this.line += passed.split('\n').length - 1;
    return passed;
  }
}
