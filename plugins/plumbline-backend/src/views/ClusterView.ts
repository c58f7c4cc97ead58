import { ScanState } from '@plumbline/backstage-plugin-common';
import { objectKey, ObjectRef, OwnerRef, Problem } from '@plumbline/model';
import { Cluster } from '../config/Settings';
import { Observation, TimedFinding } from '../database/findings';
import { StoredObject } from '../database/objects';
import { RenderRow, StoredOwner } from '../database/renders';
import { ScanKind } from '../database/scans';
import { derived } from '../derived';
import { ItemIndex } from '../matching/ItemIndex';
import { KeyIndex } from '../matching/KeyIndex';
import { Match } from '../matching/matchEntity';
import { ObjectIndex } from '../matching/ObjectIndex';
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
  /** Those of the observation, seen or not. */
  findings: readonly TimedFinding[];
  /** When the caller may see only a part. `rendered` and `observation` then hold no more than that. */
  visible?: VisiblePart;
  entity?: Match & { selector: Selector; matchIn(index: ObjectIndex): Match };
}

const indexOfObjects = derived(
  ({ objects }: RenderedCluster) =>
    new ItemIndex(objects, ({ owner, ref }) => ({ owner, object: ref })),
);

const indexOfItems = derived((items: readonly AboutObject[]) => new ItemIndex(items, item => item));

/** The objects that some items are about and that the branch lacks: alone, and with those that it has. */
const straysOf = derived((items: readonly AboutObject[], rendered: RenderedCluster) => {
  const strays = items
    .filter(({ object }) => !rendered.has(object))
    .map(({ owner, object }) => ({ owner, ref: object }));
  return { alone: ObjectIndex.of(strays), withRest: rendered.index.amended(strays) };
});

const shownOf = derived((items: readonly AboutObject[], visible: VisiblePart) =>
  items.filter(item => visible.has(item)),
);

const withParents = derived((keys: ReadonlySet<string>, rendered: RenderedCluster) => [
  ...keys,
  ...rendered.ownersAt(keys).flatMap(({ ref }) => rendered.parentsOf(ref).map(objectKey)),
]);

const byOwner = derived(
  (problems: readonly Problem[]) =>
    new KeyIndex(problems, ({ owner }) => [owner ? objectKey(owner) : '']),
);

/** The owners in view. */
export function ownersIn({ rendered, entity }: ClusterView): readonly StoredOwner[] {
  return entity ? rendered.ownersAt(entity.selection.ownerKeys) : rendered.owners;
}

/** The objects in view. */
export function objectsIn({ rendered, entity }: ClusterView): readonly StoredObject[] {
  return entity ? indexOfObjects(rendered).of(entity.selection) : rendered.objects;
}

/** The owners whose troubles concern the view. While an entity is not found, any of them may hold it. */
export function suspectsIn(view: ClusterView): readonly StoredOwner[] {
  return view.entity?.outcome.status === 'none' ? view.rendered.unrendered : ownersIn(view);
}

/** The items in view. A list is indexed once, so an entity's part of a list that is kept costs nothing for the rest. */
export function itemsIn<Item extends AboutObject>(
  view: ClusterView,
  all: readonly Item[] = [],
): readonly Item[] {
  const { visible } = view;
  return selectedIn(view, visible && all.length > 0 ? (shownOf(all, visible) as Item[]) : all);
}

/** Of items that the caller may see, those in view. One about an object that the branch lacks is matched as if it did not. */
export function selectedIn<Item extends AboutObject>(
  { rendered, entity }: ClusterView,
  items: readonly Item[],
): readonly Item[] {
  if (!entity || items.length === 0) {
    return items;
  }
  const { alone, withRest } = straysOf(items, rendered);
  const meetsStray = entity.lookups.some(lookup => alone.lookUp(lookup).length > 0);
  const matches = meetsStray ? [entity, entity.matchIn(withRest)] : [entity];
  return indexOfItems(items).of(...matches.map(it => it.selection)) as Item[];
}

/** Whether a problem without an owner concerns the view. A hidden owner cannot hold an entity that is found. */
export function bearsOn({ entity }: Pick<ClusterView, 'entity'>, { code }: Problem): boolean {
  const isOpenEnded = !entity || entity.outcome.status === 'none' || entity.selector.rollsUp;
  return isOpenEnded || code !== HIDDEN_FAILURE.code;
}

/** The problems that concern the owners with these keys, or no owner in particular. */
export function problemsOn(
  view: Pick<ClusterView, 'entity'>,
  keys: Iterable<string>,
  problems: readonly Problem[],
): Problem[] {
  return byOwner(problems)
    .withAny(['', ...keys])
    .filter(it => it.owner || bearsOn(view, it));
}

/** The same, with those of the owners above them. */
export function problemsAbout(
  view: Pick<ClusterView, 'entity' | 'rendered'>,
  keys: ReadonlySet<string>,
  problems: readonly Problem[],
): Problem[] {
  return problems.length > 0 ? problemsOn(view, withParents(keys, view.rendered), problems) : [];
}
