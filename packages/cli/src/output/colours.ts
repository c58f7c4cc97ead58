import { styleText } from 'node:util';

type Style = Parameters<typeof styleText>[0];

/** What each pattern matches in a text gets its style. */
export type Colours = readonly (readonly [RegExp, Style])[];

/** A line of a diff starts with a mark. */
export const DIFF_COLOURS: Colours = [
  [/^\+.*/gm, 'green'],
  [/^-.*/gm, 'red'],
  [/^~.*/gm, 'yellow'],
  [/^!.*/gm, 'bold'],
  [/^Incomplete\b.*/gm, 'red'],
];

/** Only an open finding has lines of detail under it. */
export const DRIFT_COLOURS: Colours = [
  [/^ {2}(changed|undeclared|missing|orphaned) .*(?=\n {6})/gm, 'yellow'],
  [/^Incomplete\b.*/gm, 'red'],
];

export const PROBLEM_COLOURS: Colours = [
  [/\berror:(?<=^error:|^\S+: error:)/gm, 'red'],
  [/\bwarning:(?<=^warning:|^\S+: warning:)/gm, 'yellow'],
];

/** `styleText` leaves text plain when the stream is no terminal, and follows `NO_COLOR` and `FORCE_COLOR`. */
export function coloured(text: string, colours: Colours, stream: NodeJS.WriteStream): string {
  return colours.reduce(
    (painted, [pattern, style]) =>
      painted.replace(pattern, match => styleText(style, match, { stream })),
    text,
  );
}
