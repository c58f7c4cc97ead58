import { OwnerSummary } from '@plumbline/backstage-plugin-common';
import { ownerKey } from '@plumbline/model';
import { PlumblineApi } from '../../../api';
import { groupBy } from '../../../data/groupBy';
import { listAll, Listing } from '../../../data/listAll';
import { Scope } from '../useFleet';

/** An owner, with the refs of the entities that it deploys. */
export type OwnerRow = OwnerSummary & {
  entities: string[];
  /** It deploys no entity and needs none, as it holds other owners and no workload. */
  isMereParent: boolean;
  /** The repositories with an open pull request that has not been compared. */
  uncompared: string[] | 'any';
};

/** Loads the owners that fit a query, and what a table says of each. */
export async function loadOwnerRows(
  api: PlumblineApi,
  { entity, cluster, ...filter }: Scope & { file?: string; unclaimed?: boolean },
): Promise<Listing<OwnerRow>> {
  const scope = { entity, cluster };
  const [owners, entities, pullRequests] = await Promise.all([
    listAll(paging => api.listOwners({ ...scope, ...filter, ...paging })),
    listAll(paging => api.listEntities({ ...scope, ...paging })),
    listAll(paging => api.listPullRequests({ ...scope, ...paging })),
  ]);
  const claims = groupBy(
    entities.items.flatMap(({ ref, owners: own }) => own.map(owner => ({ ref, owner }))),
    ({ owner }) => ownerKey(owner),
  );
  const uncompared = pullRequests.items
    .filter(it => it.stale || it.status !== 'rendered')
    .map(it => it.repository);
  const isAnyLeftOut = pullRequests.problems.some(({ code }) =>
    ['diff-pending', 'fork-not-rendered'].includes(code),
  );
  const mayHaveParents =
    !entity && !filter.unclaimed && owners.items.some(({ ref }) => !claims.has(ownerKey(ref)));
  const unclaimed = mayHaveParents
    ? await listAll(paging => api.listOwners({ cluster, unclaimed: true, ...paging }))
    : owners;
  const lacking = new Set(unclaimed.items.map(({ ref }) => ownerKey(ref)));
  const items = owners.items.map(owner => ({
    ...owner,
    entities: claims.get(ownerKey(owner.ref))?.map(({ ref }) => ref) ?? [],
    isMereParent: !claims.has(ownerKey(owner.ref)) && !lacking.has(ownerKey(owner.ref)),
    uncompared: isAnyLeftOut ? ('any' as const) : uncompared,
  }));
  return { ...owners, items };
}
