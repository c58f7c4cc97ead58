import { ExternalError } from '../ExternalError';

/** Why a request failed. The message is a clause, and holds no credential. */
export class FetchFailure extends Error {
  constructor(
    message: string,
    /** Where another attempt may do better: the least number of milliseconds to wait for it. */
    readonly retryIn?: number,
  ) {
    super(message);
  }
}

/** No server said why: it cannot be reached, or has stopped answering. */
export class Silence extends FetchFailure {}

const CREDENTIALS = 'Check the address, and give its allow-list entry a username and a password';
const MAX_WAIT = 10_000;

/** The failure that an answer's status stands for. */
export function failureOf({ status, statusText, headers }: Response): FetchFailure {
  const answer = `it answers ${status} ${statusText}`.trim();
  if (status === 401 || status === 403) {
    return new FetchFailure(`${answer}. ${CREDENTIALS}`);
  }
  if (status === 404) {
    return new FetchFailure(`${answer}. Check the name and the version`);
  }
  const asked = headers.get('retry-after') ?? '0';
  const wait = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now() || 0;
  const mayPass = status === 408 || status === 429 || status >= 500;
  return new FetchFailure(answer, mayPass && wait <= MAX_WAIT ? Math.max(wait, 0) : undefined);
}

/** Throws a failure as the problem of whoever needs the address. */
export function cannotFetch(address: string, error: unknown): never {
  throw error instanceof FetchFailure
    ? new ExternalError('fetch-failed', `Cannot fetch ${address}: ${error.message}.`)
    : error;
}
