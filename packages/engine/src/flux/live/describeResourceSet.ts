import { ManagedFieldsEntry } from '../../cluster/types';
import { Applier } from '../../drift/owners/Applier';
import { Controls, LiveOwner } from '../../drift/owners/LiveOwner';
import { commandLine } from '../../drift/undo/shell';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { textAt } from '../../secrets/tracked';
import { OPERATOR, RESOURCE_SET } from '../operator/kinds';
import { asApplied } from './asApplied';
import { notApplied } from './gaps';
import { inventoryOf } from './inventory';
import { labelledBy } from './labelledBy';
import { bareMessageOf, LiveFluxObject, stateOf } from './LiveFluxObject';

const MANAGER = 'flux-operator';

const disables = (object: TrackedObject, map: string, control: string) =>
  textAt(object, 'metadata', map, `${OPERATOR}/${control}`)?.toLowerCase() === 'disabled';

const FLUX_OPERATOR: Applier = {
  ...labelledBy(RESOURCE_SET, `resourceset.${OPERATOR}`),
  manager: MANAGER,
  isKeptOnPurpose: live => ['labels', 'annotations'].some(map => disables(live, map, 'prune')),
};

/** A ResourceSet as a cluster holds it. It has no source: what it applied follows from its spec. */
export function describeResourceSet(owner: LiveFluxObject): LiveOwner {
  const { name, namespace, generation } = owner.metadata;
  const inventory = inventoryOf(owner);
  const own = stateOf(owner);
  const isSuspended = disables(owner, 'annotations', 'reconcile');
  const applies = !isSuspended && own.state !== 'failing';
  const reconcile = ['flux-operator', 'reconcile', 'resourceset', name, `--namespace=${namespace}`];
  return {
    applier: FLUX_OPERATOR,
    manifest: owner,
    status: isSuspended ? { state: 'suspended' } : own,
    gap: owner.status?.inventory ? undefined : notApplied(owner),
    applied: owner.status?.inventory && {},
    inventory,
    progress: [generation, textAt(owner, 'status', 'lastAppliedRevision')].join(' '),
    commands: { reconcile: commandLine(reconcile) },
    // What it copies from other objects may have changed since, and so may its spec unless it is ready.
    settle: async render => ({
      render,
      fidelity: own.state === 'ready' && !isSuspended ? 'verified' : 'unverified',
      unfinished: own.state === 'ready' ? undefined : 'It has not finished applying its spec.',
    }),
    asApplied: ({ manifest }) => asApplied(manifest),
    controlsOf: () => controlsOf(applies),
    prunes: live => applies && !FLUX_OPERATOR.isKeptOnPurpose(live),
    holders: [],
    hasOwnSecrets: true,
    bareMessage: bareMessageOf(owner),
  };
}

/** The operator makes these managers' fields its own, and its apply then removes those that it does not declare. */
function isTakenOver({ manager = '', operation, subresource }: ManagedFieldsEntry): boolean {
  const others =
    operation === 'Apply'
      ? /^(?:kubectl|kustomize-controller$)/
      : /^(?:kubectl|before-first-apply|helm$)/;
  return !subresource && others.test(manager);
}

function controlsOf(applies: boolean): Controls {
  return {
    enforces: 'fields',
    ignored: [],
    recreates: applies,
    reverts: ({ conflicts }, writers) =>
      applies && (conflicts || (writers.length > 0 && writers.every(isTakenOver))),
  };
}
