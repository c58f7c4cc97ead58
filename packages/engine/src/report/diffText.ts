import { changeLines } from './changeLines';
import { diffOutline, ShownDiff } from './diffOutline';
import { oneLine } from './plainText';
import { lines } from './words';

const MARKS = { danger: '!!', warning: '! ', info: '  ' };

/** A diff for a terminal, consequences first. The first character of each line says how to colour it. */
export function diffText(diff: ShownDiff): string {
  const { verdict, consequences, owners } = diffOutline(diff);
  return lines([
    ...consequences.map(({ severity, text }) => oneLine(`${MARKS[severity]} ${text}`)),
    ...(consequences.length > 0 ? [''] : []),
    ...owners.flatMap(({ owner, rows }) => [
      oneLine(owner),
      ...rows.flatMap(row => changeLines(row, diff.repository)),
      '',
    ]),
    verdict,
  ]);
}
