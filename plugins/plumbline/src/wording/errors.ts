import { ResponseError } from '@backstage/errors';
import { statusOf } from '../data/errors';

/** The backend's own words where it gave any. */
export function causeOf(error: unknown): string {
  if (ResponseError.is(error)) {
    return error.cause.message || error.message;
  }
  return error instanceof Error ? error.message : String(error);
}

/** Why something that the user asked for did not happen: `denied` as it is, or `failed` with its cause. */
export function describeRefusal(error: unknown, words: { denied: string; failed: string }): string {
  return statusOf(error) === 403 ? words.denied : `${words.failed}: ${causeOf(error)}`;
}
