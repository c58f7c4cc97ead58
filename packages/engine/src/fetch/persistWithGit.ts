import { cannotFetch, FetchFailure } from './FetchFailure';
import { Patience, persist } from './persist';

/** What git says of a failure that may pass. Its message also holds the address, which may have any word. */
const PASSING = /returned error: (408|429|5\d\d)|connect|resolve|reset|hung up|EOF/i;

/** Fetches a repository with the retries and the time limit of a download. A failure is an `ExternalError`. */
export async function persistWithGit<Result>(
  url: string,
  fetch: (signal: AbortSignal) => Promise<Result>,
  patience: Patience,
): Promise<Result> {
  const explain = ({ message }: Error) => {
    // Without git's timing, so that a host that stays down gives the same answer.
    const cause = message.replace(/ after \d+ ms|\.$/g, '');
    throw new FetchFailure(cause, PASSING.test(cause.replaceAll(url, '')) ? 0 : undefined);
  };
  return persist(signal => fetch(signal).catch(explain), patience).catch(error =>
    cannotFetch(url, error),
  );
}
