import { hash } from 'node:crypto';

const TAG = /\bpassed[\da-f]{16}\b/g;

/**
 * A value or a file with `{{` in it may be a template that the chart runs, or one that it passes on to a program. Only
 * the output tells which, so a text that is rewritten gets a tag that running it removes.
 */
export class PassedTexts {
  readonly #tagged = new Set<string>();
  readonly #passed = new Set<string>();

  /** The text with its stand-ins, unless it is known to be passed on. */
  prepare(text: string, rewritten: string): string {
    if (rewritten === text) {
      return text;
    }
    const tag = `passed${hash('sha256', text).slice(0, 16)}`;
    this.#tagged.add(tag);
    return this.#passed.has(tag)
      ? text
      : rewritten.replace(/\{\{(-\s)?/, start => `${start}\`${tag}\`|trunc 0}}${start}`);
  }

  /** Notes the texts that an output holds as they were given. True if any is new, and the output therefore wrong. */
  learnFrom(output: string): boolean {
    const tags = (output.match(TAG) ?? []).filter(
      it => this.#tagged.has(it) && !this.#passed.has(it),
    );
    tags.forEach(tag => this.#passed.add(tag));
    return tags.length > 0;
  }
}
