import { InventoryEntry } from '../../drift/owners/LiveOwner';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isTrackedObject, mapLeaves, opaqueParts, textAt } from '../../secrets/tracked';
import { UNKNOWN_SUFFIX } from '../../secrets/unknownSuffixes';

const HASHED_NAME = /^(.+)-[2456789bcdfghkmt]{10}$/;

/**
 * An object in which each generated name whose suffix cannot be known is the one in the inventory, where that has just
 * one. The references stay unknown while a later commit is being applied, since they may be to either name.
 */
export function withRealSuffixes(
  manifest: TrackedObject,
  inventory: readonly InventoryEntry[] = [],
  inReferences: boolean,
): TrackedObject {
  if (opaqueParts(manifest).length === 0) {
    return manifest;
  }
  const namespace = textAt(manifest, 'metadata', 'namespace');
  const mend = (leaf: Tracked): Tracked => {
    const isOnlySuffix =
      leaf instanceof OpaqueValue &&
      !leaf.secret &&
      String(leaf.revealFragments()) === UNKNOWN_SUFFIX;
    if (!isOnlySuffix) {
      return leaf;
    }
    const names = inventory
      .filter(({ ref }) => !ref.group && /^(?:Secret|ConfigMap)$/.test(ref.kind))
      .filter(({ ref }) => !namespace || ref.namespace === namespace)
      .map(({ ref }) => ref.name)
      .filter(name => HASHED_NAME.test(name));
    const text = String(leaf.reveal()).replace(/([a-z0-9.-]{1,253})-\?{10}/g, (unknown, stem) => {
      const fitting = names.filter(name => HASHED_NAME.exec(name)![1] === stem);
      return fitting.length === 1 ? fitting[0] : unknown;
    });
    return text.includes(UNKNOWN_SUFFIX) ? leaf : text;
  };

  const { metadata } = manifest;
  if (inReferences || !isTrackedObject(metadata)) {
    return mapLeaves(manifest, mend) as TrackedObject;
  }
  return { ...manifest, metadata: { ...metadata, name: mend(metadata.name) } };
}
