import { ClusterSummary, PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { foldChanges, foldConsequences } from '@plumbline/model';
import { follows, shortRepository } from '../data/repositories';
import { Translate } from '../translation';
import { onlyInherits } from './blame';
import { describeChange, describeConsequence } from './changes';
import { describeDoubts } from './doubts';
import { someOf, Statement, weightOf } from './statement';

/** The gravest thing that merging does, where, and how much else it changes. */
type Headline = Statement & { scope: string };

/** `#41 Update cart`, or `acme/cart#41 Update cart` unless all these clusters start from its repository. */
export function namePullRequest(
  { repository, number, title }: { repository?: string; number: number; title: string },
  clusters: ClusterSummary[] = [],
): string {
  const deployed = clusters.filter(({ match }) => match?.status === 'matched');
  const readers = deployed.length > 0 ? deployed : clusters;
  const isOwn = !repository || (readers.length > 0 && readers.every(it => follows(it, repository)));
  return `${isOwn ? '' : shortRepository(repository)}#${number} ${title}`;
}

/** The gravest consequence of merging or, where there is none, the first change. */
export function headlineOf(
  t: Translate,
  { highlights, changeCount }: PullRequestSummary,
): Headline | undefined {
  const [consequence] = foldConsequences(highlights);
  const rows = foldChanges(highlights).map(row => ({ ...row, ...describeChange(t, row.change) }));
  const [row] = rows.sort((a, b) => weightOf(b) - weightOf(a));
  // Counted as the diff shows them, folded, as far as the highlights go.
  const scopeOf = (clusters: string[], told: number) => {
    const more = rows.length - told + Math.max(0, changeCount - highlights.length);
    return more > 0
      ? t('changes.scopeAndMore', { clusters: someOf(t, clusters), count: more })
      : t('changes.scope', { clusters: someOf(t, clusters) });
  };
  if (consequence && weightOf(describeConsequence(consequence)) >= weightOf(row)) {
    const told = rows.filter(({ change }) =>
      change.consequences.some(({ message }) => message === consequence.message),
    );
    const said = describeConsequence(consequence);
    // That it overwrites drift must not hide the new version.
    const release =
      consequence.code === 'overwrites-drift' &&
      told.flatMap(({ change }) => change.consequences).find(({ to }) => to !== undefined);
    return {
      tone: said.tone,
      text: release
        ? t('changes.overwriting', { change: describeConsequence(release).text })
        : said.text,
      scope: scopeOf(consequence.clusters, told.length),
    };
  }
  return row && { tone: row.tone, text: row.text, scope: scopeOf(row.clusters, 1) };
}

/** The gravest first. Among equals drafts come last, and the newest first. Those that change nothing known end the list. */
export function gravestFirst(
  t: Translate,
  pullRequests: PullRequestSummary[],
): PullRequestSummary[] {
  const gravityOf = (pullRequest: PullRequestSummary) =>
    onlyInherits(pullRequest)
      ? -1
      : Math.max(
          0,
          ...describeDoubts(t, pullRequest)
            .concat(headlineOf(t, pullRequest) ?? [])
            .map(weightOf),
        );
  return pullRequests
    .map(pullRequest => ({ pullRequest, gravity: gravityOf(pullRequest), ...pullRequest }))
    .sort(
      (a, b) => b.gravity - a.gravity || Number(a.draft) - Number(b.draft) || b.number - a.number,
    )
    .map(({ pullRequest }) => pullRequest);
}
