import { Problem } from '@plumbline/model';
import { distinct, Statement } from './statement';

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
