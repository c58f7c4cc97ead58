import { ProblemError } from '@plumbline/engine';
import { Problem, Result, resultOf } from '@plumbline/model';
import { Answer } from './Answer';
import { Format, print } from './print';
import { Progress } from './Progress';

/**
 * Runs a command, prints its answer and sets the exit status: 2 when the answer is incomplete, else 1 when it found
 * something. A command that fails still prints a result, with the fields of `empty`.
 */
export async function respond<Data extends Result>(
  format: Format,
  empty: NoInfer<Omit<Data, keyof Result>>,
  command: (progress: Progress) => Promise<Answer<Data>>,
): Promise<void> {
  let answer: Answer;
  try {
    answer = await command(new Progress(process.stderr));
  } catch (error) {
    answer = { result: { ...resultOf([problemOf(error)]), ...empty }, text: () => '' };
  }
  print(answer, format);
  process.exitCode = answer.result.complete ? Number(answer.found ?? false) : 2;
}

function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) {
    return { ...error.problem, severity: 'error' };
  }
  const { syscall, message, stack } = error as NodeJS.ErrnoException;
  return syscall
    ? { code: 'io-error', severity: 'error', message }
    : {
        code: 'internal-error',
        severity: 'error',
        message: `This is a fault of Plumbline; please report it. ${stack}`,
      };
}
