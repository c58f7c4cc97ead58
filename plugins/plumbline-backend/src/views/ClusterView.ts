import { ScanState } from '@plumbline/backstage-plugin-common';
import { objectKey, ObjectRef, OwnerRef, Problem } from '@plumbline/model';
import { Cluster } from '../config/Settings';
import { Observation } from '../database/findings';
import { RenderRow, StoredObject, StoredOwner } from '../database/renders';
import { ScanKind } from '../database/scans';
import { Match } from '../matching/matchEntity';
import { amendIndex, ObjectIndex } from '../matching/ObjectIndex';
import { Selector } from '../matching/Selector';
import { HIDDEN_FAILURE } from '../permissions/hiddenFailure';
import { VisiblePart } from '../permissions/VisiblePart';
import type { SourceView } from './pullRequestState';
import { RenderedCluster } from './RenderedCluster';

/** Anything that is about one object of one owner. */
export type AboutObject = { owner: OwnerRef; object: ObjectRef };

/** One cluster, as one request sees it: all that its caller may see, or the part of that which an entity selects. */
export interface ClusterView {
  cluster: Cluster;
  states: Record<ScanKind, ScanState>;
  /** By address, seen or not. `pullRequestState` adds those in view to `states.pullRequests`. */
  sources: Map<string, SourceView>;
  render?: RenderRow;
  /** Empty before the first render. */
  rendered: RenderedCluster;
  observation?: Observation;
  /** When the caller may see only a part. `rendered` and `observation` then hold no more than that. */
  visible?: VisiblePart;
  entity?: Match & { selector: Selector; matchIn(index: ObjectIndex): Match };
}

/** The owners in view. */
export function ownersIn({ rendered, entity }: ClusterView): readonly StoredOwner[] {
  return rendered.owners.filter(({ ref }) => entity?.selection.isDeployedBy(ref) ?? true);
}

/** The objects in view. */
export function objectsIn({ rendered, entity }: ClusterView): readonly StoredObject[] {
  return rendered.objects.filter(
    ({ owner, ref }) => entity?.selection.has({ owner, object: ref }) ?? true,
  );
}

/** The owners whose troubles concern the view. While an entity is not found, any of them may hold it. */
export function suspectsIn(view: ClusterView): readonly StoredOwner[] {
  const isLost = view.entity?.outcome.status === 'none';
  return isLost
    ? view.rendered.owners.filter(owner => owner.status !== 'rendered')
    : ownersIn(view);
}

/** The items in view. */
export function itemsIn<Item>(
  { rendered, entity, visible }: ClusterView,
  all: readonly Item[],
  about: (item: Item) => AboutObject,
): readonly Item[] {
  return selectedIn(
    { rendered, entity },
    visible ? all.filter(item => visible.has(about(item))) : all,
    about,
  );
}

/** Of items that the caller may see, those in view. One about an object that the branch lacks is matched as if it did not. */
export function selectedIn<Item>(
  { rendered, entity }: Pick<ClusterView, 'rendered' | 'entity'>,
  items: readonly Item[],
  about: (item: Item) => AboutObject,
): readonly Item[] {
  if (!entity) {
    return items;
  }
  const strays = items
    .map(about)
    .filter(({ object }) => !rendered.has(object))
    .map(({ owner, object }) => ({ owner, ref: object }));
  const wider = strays.length > 0 ? entity.matchIn(amendIndex(rendered.index, strays)) : entity;
  return items.filter(
    item => entity.selection.has(about(item)) || wider.selection.has(about(item)),
  );
}

/** Whether a problem without an owner concerns the view. A hidden owner cannot hold an entity that is found. */
export function bearsOn({ entity }: ClusterView, { code }: Problem): boolean {
  const isOpenEnded = !entity || entity.outcome.status === 'none' || entity.selector.rollsUp;
  return isOpenEnded || code !== HIDDEN_FAILURE.code;
}

/** The problems that concern these owners or one above them, or no owner in particular. */
export function problemsAbout(
  view: ClusterView,
  owners: readonly OwnerRef[],
  problems: readonly Problem[],
): Problem[] {
  const keys = new Set(
    owners.flatMap(ref => [...view.rendered.parentsOf(ref), ref]).map(objectKey),
  );
  return problems.filter(it => (it.owner ? keys.has(objectKey(it.owner)) : bearsOn(view, it)));
}
