import { objectKey, ObjectRef } from '@plumbline/model';
import { LiveObject } from '../../cluster/types';
import { Expectation, expectationsOf } from '../Expectation';
import { LiveState } from '../LiveState';
import { ComparableOwner } from '../owners/AppliedOwner';
import { Applier } from '../owners/Applier';
import { fitsWildcards } from '../wildcards';

/** Labels and annotations by which a tool marks an object as its own copy or product. */
const COPY_MARKS = [
  'endpoints.kubernetes.io/managed-by',
  'endpoints.kubernetes.io/last-change-trigger-time',
  'endpointslice.kubernetes.io/managed-by',
  'reflector.v1.k8s.emberstack.com/reflects',
  'replicator.v1.mittwald.de/replicated-at',
  'generate.kyverno.io/policy-name',
  'reconcile.external-secrets.io/data-hash',
  'cert-manager.io/certificate-name',
];

/** The field managers of what people make or restore an object with. Any other writer is taken for an operator. */
const CLIENTS = [
  'kubectl*',
  'before-first-apply',
  'oc',
  'k9s',
  'dashboard',
  'dashboard-api',
  'headlamp*',
  '*lens',
  // A client that gives no name goes by its user agent: Lens, and consoles in a browser.
  'node-fetch',
  'mozilla',
  'velero*',
];

/** An object that carries an owner's labels, and that no owner renders. */
export type Orphan = {
  owner: ComparableOwner;
  ref: ObjectRef;
  live: LiveObject;
  isInInventory: boolean;
};

/** The leftovers of these owners. `claimed` holds the keys of the objects that other owners still apply. */
export function findOrphans(
  owners: readonly ComparableOwner[],
  expectations: readonly Expectation[],
  claimed: ReadonlySet<string>,
  state: LiveState,
): Orphan[] {
  const all = [
    ...expectations,
    ...owners.flatMap(owner => expectationsOf(owner, [...(owner.attempted?.values() ?? [])])),
  ];
  const declared = new Set(
    all.flatMap(({ target, version }) => (target ? state.identify({ ref: target, version }) : [])),
  );
  const unnamed = all.filter(({ target }) => !target);
  const byKey = new Map(owners.map(owner => [objectKey(owner.render.ref), owner]));

  const appliers = [...new Set(owners.map(owner => owner.live.applier))];

  return state.labelled().flatMap(({ ref, live }) => {
    const key = objectKey(ref);
    const owner = appliers
      .flatMap(applier => (applier.isUntracked?.(live) ? [] : (applier.ownerOf(live) ?? [])))
      .map(named => byKey.get(objectKey(named)))
      .find(Boolean);
    if (!owner || declared.has(key) || claimed.has(key) || live.metadata.deletionTimestamp) {
      return [];
    }
    const isInInventory = owner.live.inventory?.some(it => state.identify(it) === key) ?? false;
    const isAccountedFor = isInInventory
      ? unnamed.some(it => it.owner === owner && it.object.ref.kind === ref.kind)
      : inheritsLabels(live, owner.live.applier);
    return isAccountedFor ? [] : [{ owner, ref, live, isInInventory }];
  });
}

/** Whether a controller made the object from another one, labels and all. */
function inheritsLabels(live: LiveObject, applier: Applier): boolean {
  const writers = applier.writersOfOwnership(live).map(({ manager = '' }) => manager);
  if (writers.includes(applier.manager)) {
    return false;
  }
  const { labels, annotations, ownerReferences = [] } = live.metadata;
  const marks = { ...labels, ...annotations };
  const isByHand = (writer: string) =>
    CLIENTS.some(it => fitsWildcards(it, writer.toLowerCase().replace(/\.exe$/, '')));
  return (
    ownerReferences.length > 0 ||
    COPY_MARKS.some(mark => Object.hasOwn(marks, mark)) ||
    (writers.length > 0 && !writers.some(isByHand))
  );
}
