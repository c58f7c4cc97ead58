import { Entity } from '@backstage/catalog-model';
import { derived } from '../derived';
import { readSelector } from '../matching/Selector';
import { ClusterView } from '../views/ClusterView';
import { viewFor } from '../views/narrow';
import { inTurns } from './inTurns';

/** An entity, and what it has in one cluster. */
export type Claim = { entity: Entity; match: NonNullable<ClusterView['entity']> };

const selectorOf = derived(readSelector);

/**
 * Matches each of these entities that reaches a cluster, whichever entity the request is about, and gives what `read`
 * makes of each match. A catalog has many entities, so the matches themselves are not kept.
 */
export function readClaims<Result>(
  view: ClusterView,
  entities: readonly Entity[],
  read: (claim: Claim) => Result | Result[],
): Promise<Result[]> {
  return inTurns(entities, entity => {
    const selector = selectorOf(entity);
    return selector.reaches(view.cluster) && !selector.optedOut
      ? read({ entity, match: viewFor(view, selector).entity! })
      : [];
  });
}
