import { EntityMatch, plumblineAnnotations } from '@plumbline/backstage-plugin-common';
import { objectKey } from '@plumbline/model';
import { Cluster } from '../config/Settings';
import { Lookup } from './facets';
import { NAMED_KINDS } from './kinds';
import { ObjectFacts } from './ObjectFacts';
import { ObjectIndex, releaseOf } from './ObjectIndex';
import { Selection } from './Selection';
import { KUBERNETES_ANNOTATIONS, Selector } from './Selector';

const MAX_SHOWN_OBJECTS = 3;

/** How an entity matched in one cluster, and what it has there. */
export type Match = {
  outcome: EntityMatch;
  selection: Selection;
  /** The refs of the entities that it rolls up, and whose match is in doubt. */
  doubtfulParts: string[];
  /** The refs of those that match nothing, or have an entry that does. */
  absentParts: string[];
  /** All that it asked of the index. It stays as it is unless an object that one of these finds comes or goes. */
  lookups: Lookup[];
};

type Found = { outcome: EntityMatch; objects: readonly ObjectFacts[] };
type Where = Pick<Cluster, 'name' | 'registeredBy'>;

const refsOf = (objects: readonly ObjectFacts[]) => [
  ...new Map(objects.map(({ ref }) => [objectKey(ref), ref])).values(),
];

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
    const found = [...new Set(entries.flatMap(entry => index.find(entry)))];
    const used = entries.filter(entry => found.some(entry.selects)).map(it => it.annotation);
    return matched('annotation', found, selector, used);
  }
  const labelled = kubernetes ? index.find(kubernetes) : [];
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
  whole: ObjectIndex,
  { cluster, parts = [] }: { cluster: Where; parts?: Selector[] },
): Match {
  const lookups: Lookup[] = [];
  const index = whole.noting(lookups);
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
    lookups,
  };
}
