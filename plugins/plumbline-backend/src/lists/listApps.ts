import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { annotationsFor, AppSummary, Page } from '@plumbline/backstage-plugin-common';
import { objectKey, ObjectRef } from '@plumbline/model';
import { isOfDeployedKind } from '../catalog/deployables';
import { StoredOwner } from '../database/renders';
import { isHelmRelease } from '../matching/kinds';
import { ObjectIndex } from '../matching/ObjectIndex';
import { ClusterView } from '../views/ClusterView';
import { renderGaps } from '../views/gaps';
import { RenderedCluster } from '../views/RenderedCluster';
import { Scope } from '../views/Scope';
import { readClaims } from './claims';
import { contentsOf } from './contentsOf';
import { oneByOne } from './inTurns';
import { pageOf, PageQuery } from './paging';

/**
 * A Kustomization is one app if it is named after one of its workloads, or has one at most. The root and those that
 * hold others are not, nor is a layer such as `apps`: a child of the root, with a release of another name.
 */
function isOneApp(owner: StoredOwner, rendered: RenderedCluster): boolean {
  const { runners, isParent } = contentsOf(owner, rendered.index);
  if (!owner.parent || isParent) {
    return false;
  }
  const isLayer = !rendered.owner(owner.parent)?.parent && runners.some(isHelmRelease);
  const isNamesake = ({ name }: ObjectRef) => `${name}-`.startsWith(`${owner.ref.name}-`);
  return runners.some(isNamesake) || (runners.length <= 1 && !isLayer);
}

/** A release is an app, or part of one, as an object of its parent. Its workloads are no apps of their own. */
const holdersIn = ({ owners }: RenderedCluster) => owners.filter(({ ref }) => !isHelmRelease(ref));

/** An annotation selects in every cluster, so a Kustomization that is split in one is split in all. */
function splitOwners(fleet: ClusterView[]): Set<string> {
  const split = fleet.flatMap(({ rendered }) =>
    holdersIn(rendered).filter(it => !isOneApp(it, rendered)),
  );
  return new Set(split.map(({ ref }) => objectKey(ref)));
}

function appsOf(owner: StoredOwner, index: ObjectIndex, split: Set<string>): ObjectRef[] {
  const { cluster: _, ...ref } = owner.ref;
  return split.has(objectKey(ref)) ? contentsOf(owner, index).runners : [ref];
}

async function appsIn(view: ClusterView, entities: Entity[], split: Set<string>) {
  const claims = await readClaims(view, entities.filter(isOfDeployedKind), ({ entity, match }) => {
    const { objectKeys, ownerKeys } = match.selection;
    return [...objectKeys.union(ownerKeys)].map(key => ({ key, entity }));
  });
  const claimants = Map.groupBy(claims, ({ key }) => key);
  return holdersIn(view.rendered)
    .flatMap(owner =>
      appsOf(owner, view.rendered.index, split).map(object => ({ owner: owner.ref, object })),
    )
    .filter(app => view.entity?.selection.has(app) ?? true)
    .map(({ object: ref }) => ({
      ref,
      cluster: view.cluster.name,
      entities: (claimants.get(objectKey(ref)) ?? []).map(it => stringifyEntityRef(it.entity)),
    }));
}

/** `GET /apps`, with those of these entities that claim each. A registered cluster is its own entity's. */
export async function listApps(
  scope: Scope,
  query: PageQuery,
  entities: Entity[],
): Promise<Page<AppSummary>> {
  const isConfigured = (view: ClusterView) => !view.cluster.registeredBy;
  const views = scope.views.filter(isConfigured);
  const split = splitOwners(scope.fleet.filter(isConfigured));
  const all = await oneByOne(views, view => appsIn(view, entities, split));
  const apps = [...Map.groupBy(all, ({ ref }) => objectKey(ref)).values()].map(
    (same): AppSummary => ({
      ref: same[0].ref,
      clusters: [...new Set(same.map(({ cluster }) => cluster))].sort(),
      annotations: annotationsFor(same[0].ref),
      entities: [...new Set(same.flatMap(app => app.entities))].sort(),
    }),
  );
  return pageOf(apps, ({ ref }) => [ref.name, ref.namespace, ref.kind, ref.group], query, [
    ...scope.problems,
    ...views.flatMap(renderGaps),
  ]);
}
