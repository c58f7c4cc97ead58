import { formatFieldPath, Problem } from '@plumbline/model';
import { BuildError } from '../BuildError';
import type { Location } from '../contract';

/** The codes of a build's warnings. `docs/problems.md` says what each means. */
export type WarningCode = 'content-dropped' | 'field-spec-applied-twice' | 'matches-nothing';

/** A location for messages. */
export function describeLocation(at: Location): string {
  return 'file' in at ? `${at.file}:${at.line}` : `the added ${formatFieldPath(at.rewritten)}`;
}

function problemAt(at: Location | undefined, problem: Problem): Problem {
  if (at && 'rewritten' in at) {
    return { ...problem, message: `In ${describeLocation(at)}: ${problem.message}` };
  }
  return { ...problem, ...at };
}

/** A warning as a problem. */
export function warningProblem(code: WarningCode, message: string, at: Location): Problem {
  return problemAt(at, { code, severity: 'warning', message });
}

/** The most kustomizations that a message names. */
const LONGEST_CHAIN = 12;

/** The entries that led somewhere, for messages. Empty for the top kustomization. */
export function describeChain(entries: readonly Location[]): string {
  const chain = entries.filter(at => 'file' in at).map(describeLocation);
  if (chain.length > LONGEST_CHAIN) {
    chain.splice(LONGEST_CHAIN / 2, chain.length - LONGEST_CHAIN, '...');
  }
  return chain.join(' > ');
}

/** What ended a build, as a problem. Anything but bad input is thrown again. */
export function errorProblem(error: unknown): Problem {
  if (error instanceof RangeError) {
    const message =
      'The build outgrows the stack or the longest string. Use less nesting and fewer copies.';
    return { code: 'limit-exceeded', severity: 'error', message };
  }
  if (!(error instanceof BuildError)) {
    throw error;
  }
  const chain = describeChain(error.via ?? []);
  const via = chain && ` Reached through ${chain}.`;
  return problemAt(error.at, { code: error.code, severity: 'error', message: error.message + via });
}
