import { diffMarkdown } from '@plumbline/engine/report';
import { Change, Problem } from '@plumbline/model';
import { Diff } from '../database/StoredPullRequest';

/** Opens our comment, and does not show. */
export const MARKER = '<!-- plumbline:backstage -->';

/** GitHub takes 65,536 characters, the fewest of the three forges. */
const MAX_BYTES = 65_000;

const LEFT_OUT: Problem = {
  code: 'restricted',
  severity: 'warning',
  message: 'Other clusters follow this branch too. Only Backstage shows what it changes in them.',
};

/**
 * The comment for a diff. `all` the clusters follow its target, and it tells of those `shown`. It leaves
 * out the target's commit, or each merge would rewrite every comment.
 */
export function commentText(
  diff: Diff & { changes: Change[] },
  { all, shown }: { all: string[]; shown: string[] },
  link: string | undefined,
): string {
  const header = `${MARKER}\n\n`;
  const footer = `\n\nFor commit ${diff.headRevision}.`;
  const gaps = all
    .filter(name => shown.includes(name) && !diff.clusters.includes(name))
    .map((name): Problem => ({
      code: 'diff-pending',
      severity: 'error',
      message: `It has not been rendered for the cluster ${name}.`,
    }));
  const isShown = ({ owner }: Pick<Problem, 'owner'>) => !owner || shown.includes(owner.cluster);
  const leftOut = all.every(name => shown.includes(name)) ? [] : [LEFT_OUT];
  const report = diffMarkdown(
    {
      changes: diff.changes.filter(isShown),
      problems: [...gaps, ...diff.problems.filter(isShown), ...leftOut],
    },
    {
      maxLength: MAX_BYTES - header.length - footer.length,
      link,
    },
  );
  return `${header}${report.trimEnd()}${footer}`;
}
