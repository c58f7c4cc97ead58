import { Translate } from '../translation';

/** How a statement looks. `clean` is the only green, and only a full check without drift earns it. */
type Tone = 'clean' | 'plain' | 'unknown' | 'warning' | 'danger';

/** Something that a page says. The words carry the meaning; the tone only repeats it. */
export type Statement = { tone: Tone; text: string };

/** A statement of something that is not known. */
export const unknown = (text: string): Statement => ({ tone: 'unknown', text });

const WEIGHT: Record<Tone, number> = { danger: 3, warning: 2, unknown: 1, plain: 0, clean: 0 };

/** How much a statement needs a look. Higher is graver. */
export function weightOf({ tone }: Statement): number {
  return WEIGHT[tone];
}

/** `prod`, `prod and staging`, `dev, prod and staging`. */
export function listOf(t: Translate, names: string[]): string {
  return new Intl.ListFormat(t('common.locale')).format(names);
}

/** `dev and prod`, or for a list of more than `most` its start `and 26 more`. */
export function someOf(t: Translate, names: string[], most = 4): string {
  if (names.length <= most) {
    return listOf(t, names);
  }
  const first = names.slice(0, most - 1);
  return t('common.someOf', { names: first.join(', '), count: names.length - first.length });
}

/** A sentence that ends in its cause, where one is known. */
export function because(lead: string, cause?: string): string {
  const text = cause ? `${lead}: ${cause}` : lead;
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

/** Says each thing once. */
export function distinct<Said extends Statement>(statements: Said[]): Said[] {
  return [...new Map(statements.map(statement => [statement.text, statement])).values()];
}
