const FRAMES = '|/-\\';
const TICK_MS = 120;
const ERASE_LINE = '\r\x1b[K';

/** One line on a terminal that says what the command is doing. Anywhere else it writes nothing. */
export class Progress {
  readonly #terminal?: NodeJS.WriteStream;
  /** The last is the innermost, and is the one that shows. */
  readonly #steps = new Set<{ text: string }>();
  #timer?: NodeJS.Timeout;

  constructor(stream?: NodeJS.WriteStream) {
    this.#terminal = stream?.isTTY && process.env.TERM !== 'dumb' ? stream : undefined;
  }

  /** Shows `text` while `work` runs, and erases it afterwards. */
  async during<T>(text: string, work: () => T | Promise<T>): Promise<T> {
    if (!this.#terminal) {
      return work();
    }
    const step = { text };
    this.#steps.add(step);
    // Builds are synchronous, and no timer fires during one.
    this.#draw();
    try {
      return await work();
    } finally {
      this.#steps.delete(step);
      this.#draw();
    }
  }

  #draw(): void {
    const step = [...this.#steps].at(-1);
    clearTimeout(this.#timer);
    this.#terminal!.write(ERASE_LINE + (step ? this.#line(step.text) : ''));
    this.#timer = step && setTimeout(() => this.#draw(), TICK_MS).unref();
  }

  /** A line that wraps could not be erased. Only ASCII is sure to take one column a character. */
  #line(text: string): string {
    const seconds = process.uptime();
    const frame = FRAMES[Math.floor((seconds * 1000) / TICK_MS) % FRAMES.length];
    const line = `${frame} ${text}${seconds < 2 ? '' : ` (${Math.floor(seconds)} s)`}`;
    return line.replace(/[^ -~]/gu, '?').slice(0, (this.#terminal!.columns || 80) - 1);
  }
}
