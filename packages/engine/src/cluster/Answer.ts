import { JsonObject } from '@plumbline/model';
import { ReadFailure } from './ReadFailure';

const ATTEMPTS = 5;
const LONGEST_WAIT_SECONDS = 30;

/** What an API server answered. It has a `body` when that is a JSON map. */
export type Answer = { status: number; retryAfter?: string; body?: JsonObject };

/** A 429 is tried again, and so is a 5xx that says when. `undefined` is for any other answer, and after the last attempt. */
export function secondsToWait({ status, retryAfter }: Answer, attempt: number): number | undefined {
  const asked = /^\d+$/.test(retryAfter ?? '') ? Number(retryAfter) : undefined;
  const wait = status === 429 ? (asked ?? 2 ** (attempt - 2)) : asked;
  const isTransient = status === 429 || status >= 500;
  return isTransient && attempt < ATTEMPTS && wait !== undefined && wait <= LONGEST_WAIT_SECONDS
    ? wait
    : undefined;
}

/** What a refusal means, with its fix. */
export function failureOf({ status, body }: Answer, path: string): ReadFailure {
  // A proxy in Backstage puts its own faults under `error`.
  const {
    error,
    message = error?.message,
    metadata,
  } = (body ?? {}) as {
    error?: { message?: string };
    message?: string;
    metadata?: { continue?: string };
  };
  const answer = { status, continueToken: metadata?.continue };
  const said = `The API server answered ${status} for ${path}${message ? ` (${message})` : ''}.`;
  switch (status) {
    case 200:
      return new ReadFailure(
        'server-error',
        `The answer for ${path} is not JSON. Check that the connection names an API server.`,
      );
    case 401:
      return new ReadFailure('unauthorized', `${said} Renew the connection's credentials.`, answer);
    case 403:
      return new ReadFailure('forbidden', said, answer);
    case 429:
      return new ReadFailure(
        'throttled',
        `${said} Scan less often, or give this user a FlowSchema with more room.`,
        answer,
      );
    case 408:
    case 504:
      return new ReadFailure('timeout', `${said} Check its load.`, answer);
    default:
      return new ReadFailure('server-error', `${said} Check its health.`, answer);
  }
}
