import { InventoryEntry } from '../../drift/owners/LiveOwner';
import { LiveFluxObject } from './LiveFluxObject';

/** `namespace_name_group_Kind`. Only the name can hold an underscore. */
const ENTRY_ID = /^([^_]*)_(.+)_([^_]*)_([^_]+)$/;

/** What an owner says it applied. It has no inventory before its first apply. */
export function inventoryOf({ status }: LiveFluxObject): InventoryEntry[] | undefined {
  return status?.inventory?.entries?.flatMap(({ id, v }) => {
    const [, namespace, written, group, kind] = ENTRY_ID.exec(id) ?? [];
    if (!kind) {
      return [];
    }
    const name = group === 'rbac.authorization.k8s.io' ? written.replaceAll('__', ':') : written;
    return [{ ref: { group, kind, namespace, name }, version: v }];
  });
}
