import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { ProblemError } from '../ProblemError';
import { FetchFailure, Silence } from './FetchFailure';

const BACK_OFF = { retries: 3, minTimeout: 150, factor: 3 };

/** How long to keep trying, and what ends that early. */
export type Patience = { seconds: number; signal?: AbortSignal };

/** Tries again, with back-off, until it works, cannot work, or time is up. Then it fails as the last attempt did. */
export async function persist<Result>(
  attempt: (signal: AbortSignal) => Promise<Result>,
  { seconds, signal: outer }: Patience,
): Promise<Result> {
  const deadline = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const signal = AbortSignal.any(outer ? [deadline, outer] : [deadline]);
  const waitOf = (error: Error) => (error instanceof FetchFailure ? error.retryIn : undefined);
  try {
    return await pRetry(() => attempt(signal).catch(explain), {
      ...BACK_OFF,
      signal,
      shouldRetry: error => waitOf(error) !== undefined,
      onFailedAttempt: error =>
        sleep(error.retriesLeft && (waitOf(error) ?? 0), undefined, { signal }),
    });
  } catch (error) {
    outer?.throwIfAborted();
    throw deadline.aborted ? new Silence(`it takes over ${seconds} s`) : error;
  }
}

/** `fetch` wraps the system's error, whose code says the most and is the same each time. */
function explain(error: Error & { cause?: NodeJS.ErrnoException }): never {
  throw error instanceof FetchFailure || error instanceof ProblemError
    ? error
    : new Silence(error.cause?.code ?? error.cause?.message ?? error.message, 0);
}
