import { count, describeProblem, fenced, inert, lines, toYaml } from '@plumbline/engine/report';
import { Problem, stringifyJson } from '@plumbline/model';
import { Answer } from './Answer';
import { coloured, PROBLEM_COLOURS } from './colours';

/** The values of `-o`. */
export const FORMATS = ['text', 'yaml', 'json', 'markdown'] as const;
export type Format = (typeof FORMATS)[number];

const SHARED_CAUSES = ['fetch-not-allowed', 'fetch-failed', 'helm-missing'];

/** Prints an answer. JSON and YAML hold the problems; beside text they go to standard error. */
export function print({ result, text, markdown, colours = [] }: Answer, format: Format): void {
  const problems = () => lines(describeProblems(result.problems));
  if (format === 'json') {
    process.stdout.write(`${stringifyJson(result, process.stdout.isTTY ? 2 : undefined)}\n`);
  } else if (format === 'yaml') {
    process.stdout.write(toYaml(result));
  } else if (format === 'markdown') {
    process.stdout.write(markdown?.() ?? fenced(problems(), 'text') + fenced(text(), 'text'));
  } else {
    process.stdout.write(coloured(inert(text()), colours, process.stdout));
    process.stderr.write(coloured(inert(problems()), PROBLEM_COLOURS, process.stderr));
  }
}

/** One host that is not allowed, or a missing helm, may concern a hundred owners. */
function describeProblems(problems: Problem[]): string[] {
  const byCause = Map.groupBy(problems, problem =>
    SHARED_CAUSES.includes(problem.code)
      ? [problem.severity, problem.side, problem.allow?.host ?? problem.message].join()
      : problem,
  );
  return [...byCause.values()].map(([first, ...rest]) =>
    rest.length > 0
      ? `${describeProblem(first)}, and ${count(rest.length, 'other owner')}`
      : describeProblem(first),
  );
}
