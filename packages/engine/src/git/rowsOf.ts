/**
 * The lines that git printed, each in its columns. A ref's name may hold any character beyond ASCII, so also those that
 * a regular expression takes for white space or for the end of a line.
 */
export function rowsOf(output: string, separator: ' ' | '\t'): string[][] {
  return output
    .split('\n')
    .filter(Boolean)
    .map(line => line.split(separator));
}
