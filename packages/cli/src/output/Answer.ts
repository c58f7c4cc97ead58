import { Result } from '@plumbline/model';
import { Colours } from './colours';

/** What a command has to say. */
export interface Answer<Data extends Result = Result> {
  /** For `-o json` and `-o yaml`. */
  result: Data;
  /** For people. Problems are printed apart from it. */
  text(): string;
  /** The whole answer, problems too. Without it, `-o markdown` prints the text as a code block. */
  markdown?(): string;
  /** For the text, on a terminal. */
  colours?: Colours;
  /** It found changes or drift, so the exit status is 1. */
  found?: boolean;
}
