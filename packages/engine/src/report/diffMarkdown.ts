import { Problem } from '@plumbline/model';
import { changeLines } from './changeLines';
import { diffOutline, ShownDiff } from './diffOutline';
import { fenced, prose } from './plainText';
import { count, describeProblem, lines } from './words';

const LABELS = { danger: '**Danger:** ', warning: '**Warning:** ', info: '' };
const LINE_LENGTH = 400;
const LINES_A_CHANGE = 60;
/** Room for a section's last line, which counts what was left out. */
const REMARK_BYTES = 80;

/**
 * A diff as a comment on a pull request, consequences first. It has at most `maxLength` bytes, of which it needs about
 * 1,000, and says what it leaves out. No text of a repository is read as Markdown, a mention or a forge's command.
 */
export function diffMarkdown(
  diff: ShownDiff,
  { maxLength, link }: { maxLength: number; link?: string },
): string {
  const { verdict, consequences, owners } = diffOutline(diff);
  const href = link && new URL(link).href;
  const top = `**Plumbline:** ${verdict}${href ? ` [Details](<${href}>)` : ''}\n`;
  const sections = [
    {
      noun: 'consequence',
      share: 1 / 2,
      items: consequences.map(
        ({ severity, text }) => `- ${LABELS[severity]}${prose(clip(text))}\n`,
      ),
    },
    { noun: 'problem', share: 1 / 2, items: problemBlocks(diff.problems) },
    {
      noun: 'change',
      share: 1,
      items: owners.flatMap(({ owner, rows }) =>
        rows.map((row, index) => {
          const heading = index === 0 ? `\n#### ${prose(clip(owner))}\n\n` : '';
          return heading + block(changeLines(row, diff.repository), 'diff');
        }),
      ),
    },
  ];
  let text = top;
  for (const { noun, share, items } of sections.filter(section => section.items.length > 0)) {
    const room = (maxLength - Buffer.byteLength(text) - sections.length * REMARK_BYTES) * share;
    text += `\n${asManyAsFit(items, room, noun)}`;
  }
  return text;
}

/** Errors first, and among them those that the change causes. */
function problemBlocks(problems: Problem[]): string[] {
  const rank = ({ severity, side }: Problem) =>
    2 * Number(severity === 'error') + Number(side === 'head');
  return problems
    .toSorted((a, b) => rank(b) - rank(a))
    .map(problem => describeProblem(problem).split('\n'))
    .map(described =>
      block(
        described.map(line => ` ${line}`),
        'text',
      ),
    );
}

/** No line starts with a repository's text: GitLab takes a line that starts with a slash for a command. */
function block(all: string[], language: string): string {
  const rest = all.length - LINES_A_CHANGE;
  const remark = rest > 0 ? [`  ... and ${count(rest, 'more line')}`] : [];
  return fenced(lines([...all.slice(0, LINES_A_CHANGE).map(clip), ...remark]), language);
}

function clip(line: string): string {
  return line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH).toWellFormed()} ...` : line;
}

function asManyAsFit(items: string[], room: number, noun: string): string {
  let used = 0;
  const cut = items.findIndex(item => (used += Buffer.byteLength(item)) > room);
  return cut < 0
    ? items.join('')
    : `${items.slice(0, cut).join('')}\n_Not shown, for lack of room: ${count(items.length - cut, noun)}._\n`;
}
