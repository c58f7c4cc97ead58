import type { Download, DownloadRequest, FetchedMirror, Refs } from '@plumbline/engine';
import { Problem } from '@plumbline/model';

/** One call of the engine's `Fetcher`. */
export type Question = { download: DownloadRequest } | { mirror: string };

/** What the call gave, or why it failed. It is plain data, so it crosses between threads. */
export type Answer =
  | { given: Download | FetchedMirror; refs?: Refs }
  | { problem: Pick<Problem, 'code' | 'message' | 'allow'> };

/** Whatever answers a task's questions. */
export type Ask = (question: Question) => Promise<Answer>;

/** One input of a render that lies outside its repository. */
export type Reading = {
  question: Question;
  /** Changes when the answer does. */
  digest: string;
  /** Where it is in the cache, unless it failed. */
  given?: Download | FetchedMirror;
};
