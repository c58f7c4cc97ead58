import { Problem } from '@plumbline/model';

/** Bad or unsupported input. Whoever catches it reports {@link ProblemError.problem}, and goes on with the rest. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError';
  readonly problem: Problem;

  constructor(
    code: string,
    message: string,
    details: Partial<Pick<Problem, 'severity' | 'repository' | 'file' | 'line' | 'allow'>> = {},
  ) {
    super(message);
    this.problem = { code, severity: 'error', message, ...details };
  }
}
