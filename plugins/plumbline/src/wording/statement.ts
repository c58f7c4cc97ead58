import { Problem } from '@plumbline/model';
import { Translate } from '../translation';

/** How a statement looks. `clean` is the only green, and only a full check without drift earns it. */
export type Tone = 'clean' | 'plain' | 'unknown' | 'warning' | 'danger';

/** Something that a page says. The words carry the meaning; the tone only repeats it. */
export type Statement = { tone: Tone; text: string };

/** A statement of something that is not known. */
export const unknown = (text: string): Statement => ({ tone: 'unknown', text });

const NOT_AT_HAND = [
  'external-source',
  'fetch-not-allowed',
  'fetch-failed',
  'helm-missing',
  'release-unknown',
  'unknown-inputs',
  'unknown-revision',
  'values-unknown',
];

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
  return t('fleet.states.more', { names: first.join(', '), count: names.length - first.length });
}

/** A sentence that ends in its cause, where one is known. */
export function because(lead: string, cause?: string): string {
  const text = cause ? `${lead}: ${cause}` : lead;
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

/** A problem's message, with its file and line. */
export function describeProblem({ message, file, line }: Problem): string {
  const place = [file, line].filter(Boolean).join(':');
  return file && !message.includes(place) ? `${message.replace(/\.$/, '')} (${place})` : message;
}

/** Whether a problem says that a roll-up lacks one of its parts. */
export function isAboutPart({ code }: Problem): boolean {
  return code === 'part-left-out';
}

/** Whether an error is Plumbline's own want of sight, in which Flux may find nothing wrong. */
export function isBlindSpot({ code, severity }: Problem): boolean {
  return severity === 'error' && (code === 'not-compared' || NOT_AT_HAND.includes(code));
}

/** Whether a problem says that an edit may change more than its diff has. */
export function isUnseenEdit({ code }: Problem): boolean {
  return code === 'edit-unseen';
}

/** Whether a problem is only a warning, and yet leaves the objects of its owner unknown. */
export function isNotAtHand({ code, severity }: Problem): boolean {
  return severity === 'warning' && NOT_AT_HAND.includes(code);
}

/** The problems that none of these statements tells already. */
export function untold(problems: Problem[], told: Statement[]): Statement[] {
  const fresh = problems.filter(
    ({ message }) => !told.some(({ text }) => text.includes(message.replace(/\.$/, ''))),
  );
  return distinct(
    fresh.map(problem => ({
      tone:
        problem.severity === 'error' || isNotAtHand(problem) || isUnseenEdit(problem)
          ? 'unknown'
          : 'plain',
      text: describeProblem(problem),
    })),
  );
}

/** Says each thing once. */
export function distinct<Said extends Statement>(statements: Said[]): Said[] {
  return [...new Map(statements.map(statement => [statement.text, statement])).values()];
}
