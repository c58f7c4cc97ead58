import { LiveObject, ManagedFieldsEntry } from '../../cluster/types';
import { Controls } from '../../drift/owners/LiveOwner';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { optsOut, says } from '../controls';
import { ignoredPointers } from './ignoredPointers';
import { LiveKustomization } from './LiveKustomization';
import { isApplying } from './status';

/** Flux's name in `managedFields`. */
export const FIELD_MANAGER = 'kustomize-controller';

function isFlux({ manager, operation }: ManagedFieldsEntry): boolean {
  return manager === FIELD_MANAGER && operation === 'Apply';
}

/** Flux makes these managers' fields its own, and its apply then removes those that Git does not declare. */
function isTakenOver({ manager = '', subresource }: ManagedFieldsEntry): boolean {
  const prefixes = ['kubectl', 'before-first-apply', FIELD_MANAGER];
  return !subresource && prefixes.some(prefix => manager.startsWith(prefix));
}

/**
 * How a Kustomization treats one object. An opt-out in Git ends the comparison. One that is only in the cluster is
 * itself drift, and merely keeps Flux from undoing the rest.
 */
export function controlsOf(
  owner: LiveKustomization,
  declared: TrackedObject,
  live: LiveObject | undefined,
): Controls {
  const applies = isApplying(owner) && !optsOut(live);
  const merges = says(declared, 'ssa', 'merge') || says(live, 'ssa', 'merge');
  const kept = says(declared, 'ssa', 'ifnotpresent') ? 'existence' : 'fields';
  return {
    enforces: optsOut(declared) ? 'nothing' : kept,
    ignored: live ? ignoredPointers(owner.spec.ignore ?? [], live) : [],
    recreates: applies,
    reverts: ({ kind, conflicts }, writers) => {
      if (kind === 'changed' && writers.length > 0 && writers.every(isFlux)) {
        // Nobody else wrote it, so admission rewrites Flux's own apply, and will again.
        return false;
      }
      const isRemoved = (writer: ManagedFieldsEntry) =>
        isFlux(writer) || (!merges && isTakenOver(writer));
      return applies && (conflicts || (writers.length > 0 && writers.every(isRemoved)));
    },
  };
}

/** Whether a Kustomization deletes an object that is in its inventory and that it no longer renders. */
export function prunes(owner: LiveKustomization, live: LiveObject): boolean {
  return isApplying(owner) && owner.spec.prune === true && !isKeptOnPurpose(live);
}

/** Whether a live object opts out of pruning. */
export function isKeptOnPurpose(live: LiveObject): boolean {
  return optsOut(live) || says(live, 'prune', 'disabled');
}
