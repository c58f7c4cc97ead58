import { ClusterSummary, OwnerSummary } from '@plumbline/backstage-plugin-common';
import { follows, shortRepository } from '../data/repositories';
import { Translate } from '../translation';
import { qualifiedName } from './names';
import { fluxState } from './owners';
import { listOf, Statement, weightOf } from './statement';

/** `acme/fleet`, with the branch where one is known. */
export function nameRepository({ repository, branch }: { repository: string; branch?: string }) {
  return branch ? `${shortRepository(repository)}, ${branch}` : shortRepository(repository);
}

/** `from acme/reviews, main`, of an owner that reads another repository than its cluster's. */
export function describeSource(t: Translate, { source }: OwnerSummary, cluster: ClusterSummary) {
  return source && !follows(cluster, source.repository)
    ? t('ownership.chain.source', { repository: nameRepository(source) })
    : undefined;
}

/** What an owner waits for. Each dependency that is missing gets a sentence of its own. */
export function describeDependencies(t: Translate, { dependsOn }: OwnerSummary): Statement[] {
  const names = dependsOn.filter(({ found }) => found).map(({ ref }) => qualifiedName(ref));
  const missing = dependsOn
    .filter(({ found }) => !found)
    .map(({ ref }): Statement => ({
      tone: 'warning',
      text: t('ownership.chain.missing', { name: qualifiedName(ref), cluster: ref.cluster }),
    }));
  return names.length > 0
    ? [
        ...missing,
        { tone: 'plain', text: t('ownership.chain.dependsOn', { names: listOf(t, names) }) },
      ]
    : missing;
}

/** The gravest thing about an owner, in a word or two. */
export function stateOf(t: Translate, owner: OwnerSummary): Statement | undefined {
  const { status, dependsOn, counts } = owner;
  const states: (Statement | false | undefined)[] = [
    status === 'failed' && { tone: 'danger', text: t('ownership.graph.failed') },
    status === 'external' && { tone: 'unknown', text: t('ownership.graph.external') },
    fluxState(t, owner),
    dependsOn.some(({ found }) => !found) && {
      tone: 'warning',
      text: t('ownership.graph.blocked'),
    },
    counts.openFindings > 0 && {
      tone: 'warning',
      text: t('ownership.graph.drifted', { count: counts.openFindings }),
    },
  ];
  return states.flatMap(state => state || []).sort((a, b) => weightOf(b) - weightOf(a))[0];
}

/** The owner that most needs a look first. Equals keep their order. */
export function troubledFirst<Owner extends OwnerSummary>(t: Translate, owners: Owner[]): Owner[] {
  return owners
    .map(owner => ({ owner, state: stateOf(t, owner) }))
    .map(({ owner, state }) => ({ owner, weight: state ? weightOf(state) : 0 }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ owner }) => owner);
}
