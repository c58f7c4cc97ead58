import { Origin, Problem } from '@plumbline/model';

/** Where a problem points, when it is about the line of an origin. */
export function placeOf(origin?: Origin): Pick<Problem, 'repository' | 'file' | 'line'> {
  return origin ? { repository: origin.repository, file: origin.file, line: origin.line } : {};
}
