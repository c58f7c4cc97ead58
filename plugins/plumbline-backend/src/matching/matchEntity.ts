import { EntityMatch, plumblineAnnotations } from '@plumbline/backstage-plugin-common';
import { objectKey, ObjectRef } from '@plumbline/model';
import leven from 'leven';
import { Cluster } from '../config/Settings';
import { isHelmRelease, isKustomization, isResourceSet, isWorkload } from './kinds';
import { ObjectFacts } from './ObjectFacts';
import { ObjectIndex, releaseOf } from './ObjectIndex';
import { Selection } from './Selection';
import { Entry, KUBERNETES_ANNOTATIONS, Selector } from './Selector';

/** The kinds that an entity's name may match, the best first. */
const NAMED_KINDS = [isKustomization, isHelmRelease, isWorkload, isResourceSet];
const MAX_NEAR_NAMES = 3;
const MAX_SHOWN_OBJECTS = 3;

/** How an entity matched in one cluster, and what it has there. */
export type Match = {
  outcome: EntityMatch;
  selection: Selection;
  /** The refs of the entities that it rolls up, and whose match is in doubt. */
  doubtfulParts: string[];
  /** The refs of those that match nothing, or have an entry that does. */
  absentParts: string[];
};

type Found = { outcome: EntityMatch; objects: readonly ObjectFacts[] };
type Where = Pick<Cluster, 'name' | 'registeredBy'>;

const refsOf = (objects: readonly ObjectFacts[]) => [
  ...new Map(objects.map(({ ref }) => [objectKey(ref), ref])).values(),
];

/** The objects whose name is close to this one, the closest first. */
export function nearNames(name: string, index: ObjectIndex): ObjectRef[] {
  const tolerance = name.length < 5 ? 1 : 2;
  const holds = (whole: string, part: string) => part.length > 2 && whole.includes(part);
  const near = index
    .all()
    .map(({ ref }) => ({ ref, rank: NAMED_KINDS.findIndex(isKind => isKind(ref)) }))
    .filter(({ rank }) => rank >= 0)
    .map(other => ({ ...other, distance: leven(name, other.ref.name) }))
    .filter(
      ({ ref, distance }) =>
        distance <= tolerance || holds(name, ref.name) || holds(ref.name, name),
    )
    .sort((a, b) => a.distance - b.distance || a.rank - b.rank);
  return [...Map.groupBy(near, ({ ref }) => ref.name).values()]
    .slice(0, MAX_NEAR_NAMES)
    .map(([best]) => best.ref);
}

/** The objects that any of these entries selects. A catalog has many entities, so one that gives names costs no walk. */
export function selectedBy(entries: Entry[], index: ObjectIndex): ObjectFacts[] {
  const candidates = entries.every(({ name }) => name !== undefined)
    ? [
        ...new Set(
          entries.flatMap(({ name }) => [...index.named(name!), ...index.generatedAs(name!)]),
        ),
      ]
    : index.all();
  return candidates.filter(object => entries.some(entry => entry.selects(object)));
}

function findByName({ name, namespace }: Selector, index: ObjectIndex): ObjectFacts[] {
  const named = index.named(name);
  const isKind = NAMED_KINDS.find(test => named.some(({ ref }) => test(ref)));
  const candidates = named.filter(({ ref }) => isKind?.(ref));
  const inNamespace = candidates.filter(({ ref }) => ref.namespace === namespace);
  return inNamespace.length > 0 ? inNamespace : candidates;
}

const unmatched = (outcome: EntityMatch): Found => ({ outcome, objects: [] });

function matched(
  by: Extract<EntityMatch, { status: 'matched' }>['by'],
  objects: readonly ObjectFacts[],
  { annotations: all }: Selector,
  used: string[] = [],
): Found {
  if (objects.length === 0) {
    return unmatched({ status: 'none', nearNames: [] });
  }
  const annotations = Object.fromEntries(Object.entries(all).filter(([key]) => used.includes(key)));
  const shown = objects.slice(0, MAX_SHOWN_OBJECTS).map(({ ref }) => ref);
  return { outcome: { status: 'matched', by, annotations, objects: shown }, objects };
}

/** What a chart makes is edited through its release. Only our own annotations select less. */
function withReleases({ outcome, objects }: Found, index: ObjectIndex): Found {
  const releases = objects.flatMap(object => releaseOf(object, index) ?? []);
  return { outcome, objects: [...new Set([...objects, ...releases])] };
}

/** Tries our annotations, then the Kubernetes plugin's, then the name, then the cluster that it registered. */
function findOwn(selector: Selector, index: ObjectIndex, cluster: Where): Found {
  const { optedOut, invalid, entries, kubernetes } = selector;
  if (optedOut) {
    return unmatched({ status: 'opted-out' });
  }
  if (invalid) {
    return unmatched({ status: 'bad-annotation', ...invalid });
  }
  if (!selector.reaches(cluster)) {
    return unmatched({ status: 'none', nearNames: [] });
  }
  if (entries.length > 0) {
    const found = selectedBy(entries, index);
    const used = entries.filter(entry => found.some(entry.selects)).map(it => it.annotation);
    return matched('annotation', found, selector, used);
  }
  const labelled = kubernetes ? index.all().filter(kubernetes) : [];
  if (labelled.length > 0) {
    const found = matched('kubernetes-annotation', labelled, selector, KUBERNETES_ANNOTATIONS);
    return withReleases(found, index);
  }
  const named = selector.rollsUp ? [] : findByName(selector, index);
  if (new Set(named.map(({ ref }) => ref.namespace)).size > 1) {
    return unmatched({ status: 'ambiguous', candidates: refsOf(named) });
  }
  return named.length === 0 && cluster.registeredBy === selector.ref
    ? matched('registration', index.all(), selector, [plumblineAnnotations.repository])
    : withReleases(matched('name', named, selector), index);
}

const isAbsent = ({ outcome, entries, objects }: Selector & Found) =>
  outcome.status === 'none' ||
  (outcome.status === 'matched' && entries.some(entry => !objects.some(entry.selects)));

/** Matches an entity, and adds what its `parts` match. Near names are left to the caller. */
export function matchEntity(
  selector: Selector,
  index: ObjectIndex,
  { cluster, parts = [] }: { cluster: Where; parts?: Selector[] },
): Match {
  const own = findOwn(selector, index, cluster);
  const counted = selector.optedOut ? [] : parts.filter(part => part.reaches(cluster));
  const ofParts = counted.map(part => ({ ...part, ...findOwn(part, index, cluster) }));
  const added = ofParts.flatMap(part => part.objects);
  const { outcome, objects } =
    added.length > 0 ? matched('parts', [...new Set([...own.objects, ...added])], selector) : own;
  return {
    outcome,
    selection: new Selection(objects, index),
    doubtfulParts: ofParts
      .filter(part => ['ambiguous', 'bad-annotation'].includes(part.outcome.status))
      .map(({ ref }) => ref),
    absentParts: ofParts.filter(isAbsent).map(({ ref }) => ref),
  };
}
