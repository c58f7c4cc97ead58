import { OpaqueValue } from '../../../secrets/OpaqueValue';

/** Where a line of output comes from. */
export interface LineSource {
  /** In the template, from 1. */
  line: number;
  /** The inputs that went into it, each as the keys that follow `inputs`. */
  inputs: string[][];
}

/** What a template has written. */
export class Output {
  text = '';
  readonly lines: LineSource[] = [];
  /** The secret and unknown values that are in the text. */
  readonly opaque = new Set<OpaqueValue>();
  #isLineBlank = true;
  #lineIndex = 0;

  /** Adds the template's own text, which starts at `line`. */
  addText(text: string, line: number): void {
    this.#add(text, offset => ({ line: line + offset, inputs: [] }));
  }

  /** Adds what the action at `line` gave. */
  addValue(text: string, line: number, inputs: string[][]): void {
    this.#add(text, () => ({ line, inputs: [...inputs] }));
  }

  /** A line belongs to whatever writes its first word. */
  #add(text: string, sourceAt: (offset: number) => LineSource): void {
    this.text += text;
    text.split('\n').forEach((piece, offset) => {
      if (offset > 0) {
        this.#lineIndex++;
        this.#isLineBlank = true;
      }
      if (this.#isLineBlank) {
        this.lines[this.#lineIndex] = sourceAt(offset);
      } else if (piece) {
        this.lines[this.#lineIndex].inputs.push(...sourceAt(offset).inputs);
      }
      this.#isLineBlank &&= piece.trim() === '';
    });
  }
}
