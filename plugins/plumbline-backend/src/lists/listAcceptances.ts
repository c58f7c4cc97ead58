import { Acceptance, AcceptanceSummary, Page } from '@plumbline/backstage-plugin-common';
import { readAcceptances } from '../database/baselineEvents';
import { itemsIn } from '../views/ClusterView';
import { matchGaps } from '../views/gaps';
import { holdsFor } from '../views/holdsFor';
import { Scope } from '../views/Scope';
import { falling, pageOf, PageQuery } from './paging';

/** The acceptances in view, oldest first. */
export async function acceptancesIn({ db, views }: Scope): Promise<Acceptance[]> {
  const all = await readAcceptances(
    db,
    'cluster',
    views.map(view => view.cluster.name),
  );
  const byCluster = Map.groupBy(all, ({ owner }) => owner.cluster);
  const shown = new Set(views.flatMap(view => itemsIn(view, byCluster.get(view.cluster.name))));
  return all.filter(acceptance => shown.has(acceptance));
}

/** `GET /acceptances`. */
export async function listAcceptances(
  scope: Scope,
  query: PageQuery,
): Promise<Page<AcceptanceSummary>> {
  const all = await acceptancesIn(scope);
  const order = new Map(all.map(({ id }, position) => [id, position]));
  const page = pageOf(all, ({ id }) => [falling(order.get(id)!)], query, [
    ...scope.problems,
    ...scope.views.filter(view => view.entity).flatMap(matchGaps),
  ]);
  const items = page.items.map(it => ({ ...it, mayRevoke: holdsFor(scope, 'accept', it) }));
  return { ...page, items };
}
