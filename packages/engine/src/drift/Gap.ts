import { Unobserved } from '@plumbline/model';
import { ReadFailure } from '../cluster/ReadFailure';

/** Why something cannot be compared, and how to mend that. */
export type Gap = Pick<Unobserved, 'reason' | 'detail' | 'needs'>;

/** Whether an answer is the lack of one. */
export function isGap<T extends object>(answer: T | Gap): answer is Gap {
  return 'reason' in answer && 'detail' in answer;
}

/** The gap that a failed read leaves. */
export function gapOf({ reason, message, needs }: ReadFailure): Gap {
  return { reason, detail: message, ...(needs && { needs }) };
}
