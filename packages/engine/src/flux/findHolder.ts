import { isSameObject, objectKey, ObjectRef } from '@plumbline/model';
import { ClusterEntry, HolderFacts } from '../render/ClusterEntry';
import { Declaration, Declarations } from '../render/Declaration';
import { ClusterRender } from '../render/types';
import { markSecrets } from '../secrets/markSecrets';
import { OpaqueValue } from '../secrets/OpaqueValue';
import { opaqueParts } from '../secrets/tracked';
import { UNKNOWN_SUFFIX } from '../secrets/unknownSuffixes';
import { ClusterContext } from './ClusterContext';
import { optsOut, says } from './controls';

const HASH_SUFFIX = /-[2456789bcdfghkmt]{10}$/;
const WITHHELD = { secret: true, unknown: 'a secret in the cluster', fragments: [] };

/**
 * A ConfigMap or Secret that feeds variables or values. What the repository renders comes first. Then the cluster, as
 * it is or as it was last seen.
 */
export async function findHolder(
  ref: ObjectRef,
  { declarations, applied, entry }: ClusterContext,
): Promise<Declaration | 'absent' | 'unreadable'> {
  const rendered = findRendered(ref, declarations);
  if (!applied) {
    // Facts never fill in a rendered holder: they would hide what a pull request does to it.
    return rendered ?? lastSeen(ref, entry);
  }
  if (rendered && (isAsRendered(rendered) || ref.name.endsWith(UNKNOWN_SUFFIX))) {
    return rendered;
  }
  const live = await applied.variableSource(ref);
  if (typeof live === 'string') {
    return rendered ?? live;
  }
  // What SOPS encrypted in Git stays a secret when it is read from the cluster, in a ConfigMap too.
  const wasSecret = opaqueParts(rendered?.manifest ?? {}).some(part => part.secret);
  const manifest = markSecrets(
    live,
    wasSecret ? Object.keys(live.data ?? {}).map(key => ['data', key]) : [],
  );
  return { ref, manifest, originOf: path => rendered?.originOf(path) };
}

/** The entry for a change to `base`. What `base` renders may be deleted by it, so the cluster's copy says nothing. */
export function entryAfter({ entry, owners }: ClusterRender): ClusterEntry {
  if (!entry.facts?.holders?.length) {
    return entry;
  }
  const names = new Set(entry.facts.holders.map(({ ref }) => ref.name));
  const rendered = new Set(
    owners
      .flatMap(({ objects, destination }) =>
        destination ? [] : objects.filter(({ ref }) => names.has(ref.name)),
      )
      .map(({ ref }) => objectKey(ref)),
  );
  const holders = entry.facts.holders.filter(({ ref }) => !rendered.has(objectKey(ref)));
  return { ...entry, facts: { ...entry.facts, holders } };
}

/** A live spec names a Secret that was generated from SOPS files by its real suffix. */
function findRendered(ref: ObjectRef, declarations: Declarations): Declaration | undefined {
  const found =
    declarations.find(ref) ??
    (HASH_SUFFIX.test(ref.name)
      ? declarations.find({ ...ref, name: ref.name.replace(HASH_SUFFIX, UNKNOWN_SUFFIX) })
      : undefined);
  // Of a copy of what is not at hand, not even the keys are known.
  return found?.manifest.data instanceof OpaqueValue ? undefined : found;
}

/** Whether Git says all about it, and Flux keeps it so. */
function isAsRendered({ manifest }: Declaration): boolean {
  return (
    opaqueParts(manifest).every(part => part.unknown === undefined) &&
    !optsOut(manifest) &&
    !says(manifest, 'ssa', 'ifnotpresent')
  );
}

function lastSeen(ref: ObjectRef, { facts }: ClusterEntry): Declaration | 'absent' | 'unreadable' {
  const seen = facts?.holders?.find(holder => isSameObject(holder.ref, ref));
  if (!seen?.data) {
    return seen ? 'absent' : 'unreadable';
  }
  return { ref, manifest: manifestOf(ref, seen.data), originOf: () => undefined };
}

function manifestOf({ kind, namespace, name }: ObjectRef, data: HolderFacts['data'] = {}) {
  const entries = Object.entries(data).map(([key, value]) => [
    key,
    value === null || kind === 'Secret' ? new OpaqueValue(`withheld-${key}`, WITHHELD) : value,
  ]);
  return {
    apiVersion: 'v1',
    kind,
    metadata: { namespace, name },
    data: Object.fromEntries(entries),
    ...(kind === 'Secret' && { type: new OpaqueValue('', { unknown: 'as in the cluster' }) }),
  };
}
