import { Problem } from '@plumbline/model';
import { ProblemError } from './ProblemError';

/** An input is not at hand, through no fault of the repository. Its owner is `external`, and this is a warning. */
export class ExternalError extends ProblemError {
  constructor(
    code: string,
    message: string,
    details: Partial<Pick<Problem, 'repository' | 'file' | 'line' | 'allow'>> = {},
  ) {
    super(code, message, { ...details, severity: 'warning' });
  }
}
