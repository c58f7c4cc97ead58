import { OpaqueValue, Tracked } from '../../../secrets/OpaqueValue';
import { TemplateError } from './TemplateError';

const MAX_STEPS = 2_000_000;
const CHARACTERS_A_STEP = 16;
/** What it takes to follow a secret or unknown value through one word or item. */
export const STEPS_TO_TRACK = 20;
/** Of actions, of parentheses, of templates that call each other, and of values. */
const MAX_DEPTH = 100;

/** The work that the templates of one ResourceSet may do. It counts steps, so that a busy machine fails none. */
export class Budget {
  #left = MAX_STEPS;

  spend(steps: number): void {
    this.#left -= Math.max(steps, 0);
    if (this.#left < 0) {
      const message = `it takes more than ${MAX_STEPS.toLocaleString('en')} steps. Split the ResourceSet`;
      throw new TemplateError(message, 'limit-exceeded');
    }
  }

  spendText(characters: number): void {
    this.spend(characters / CHARACTERS_A_STEP);
  }

  /** Pays for a walk through a value. One that holds the same part many times costs as if it were written out. */
  weigh(value: Tracked, depth = 0): void {
    checkDepth(depth);
    const content = value instanceof OpaqueValue ? value.reveal() : value;
    this.spend(1);
    if (typeof content === 'string') {
      this.spendText(content.length);
    } else if (typeof content === 'object' && content !== null) {
      for (const [key, item] of Object.entries<Tracked>(content as Record<string, Tracked>)) {
        this.spendText(key.length);
        this.weigh(item, depth + 1);
      }
    }
  }
}

/** Throws when something is nested too deep. */
export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) {
    throw new TemplateError(`it nests more than ${MAX_DEPTH} deep`, 'limit-exceeded');
  }
}
