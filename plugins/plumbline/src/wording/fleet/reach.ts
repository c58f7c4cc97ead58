import { EntitySummary, PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { groupBy } from '../../data/groupBy';
import { Listing } from '../../data/listAll';
import { Translate } from '../../translation';
import { isBreakage, isMended, onlyInherits } from '../blame';
import { isBlindSpot, isUnseenEdit } from '../problems';
import { listOf, someOf } from '../statement';

/** Whether it is certain that merging changes no object. */
export function changesNothing({
  status,
  stale,
  changeCount,
  problems,
}: PullRequestSummary): boolean {
  const isWhole = problems.every(it => it.severity !== 'error' && !isUnseenEdit(it));
  return status === 'rendered' && !stale && isWhole && changeCount === 0;
}

/** Entities under each team that owns them, the team with the most first. Those of no team come last. */
export function byTeam(entities: EntitySummary[]): { team?: string; entities: EntitySummary[] }[] {
  const pairs = entities.flatMap(entity =>
    (entity.teams.length > 0 ? entity.teams : ['']).map(team => ({ team, entity })),
  );
  return [...groupBy(pairs, ({ team }) => team)]
    .map(([team, own]) => ({ team: team || undefined, entities: own.map(({ entity }) => entity) }))
    .sort((a, b) => Number(!a.team) - Number(!b.team) || b.entities.length - a.entities.length);
}

/** `Reaches 3 entities, 2 teams and 1 cluster (prod).` With a gap, that is the least that it does. */
export function describeReach(
  t: Translate,
  pullRequest: PullRequestSummary,
  { items, complete }: Listing<EntitySummary>,
): string {
  const touched = pullRequest.problems.filter(
    it => isBreakage(it) || isMended(it) || isBlindSpot(it),
  );
  const clusters = [
    ...new Set([...pullRequest.clusters, ...touched.flatMap(({ owner }) => owner?.cluster ?? [])]),
  ];
  if (items.length === 0 && onlyInherits(pullRequest)) {
    return t('fleet.reach.nothingThatRenders');
  }
  if (items.length === 0 && clusters.length === 0) {
    return t(
      complete && changesNothing(pullRequest) ? 'fleet.reach.nothing' : 'fleet.reach.unknown',
    );
  }
  const teams = new Set(items.flatMap(entity => entity.teams)).size;
  const parts = [
    ...(items.length > 0 ? [t('fleet.reach.entities', { count: items.length })] : []),
    ...(teams > 0 ? [t('fleet.reach.teams', { count: teams })] : []),
    ...(clusters.length > 0
      ? [t('fleet.reach.clusters', { count: clusters.length, names: someOf(t, clusters) })]
      : []),
  ];
  return t(complete ? 'fleet.reach.whole' : 'fleet.reach.atLeast', { parts: listOf(t, parts) });
}
