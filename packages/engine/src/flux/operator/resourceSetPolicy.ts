import { ApplyPolicy } from '../../render/types';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { textAt } from '../../secrets/tracked';
import { OwnerTask } from '../ClusterContext';
import { OPERATOR } from './kinds';

function says(object: TrackedObject, control: string, value: string, maps: string[]): boolean {
  return maps.some(
    map => textAt(object, 'metadata', map, `${OPERATOR}/${control}`)?.toLowerCase() === value,
  );
}

/** How a ResourceSet treats what it renders. It always prunes, unless an object says not to. */
export function resourceSetPolicy({ owner: declaration, home = '' }: OwnerTask): ApplyPolicy {
  const { ref, manifest: owner } = declaration;
  const either = ['labels', 'annotations'];
  const suspended = says(owner, 'reconcile', 'disabled', ['annotations']);
  const prunes: ApplyPolicy['prunes'] = ({ manifest }) =>
    !says(manifest, 'prune', 'disabled', either);
  return {
    suspended,
    destination: home,
    source: ref,
    appliesAfter: [],
    applies: () => 'always',
    recreates: ({ manifest }) =>
      says(owner, 'force', 'enabled', ['annotations']) ||
      says(manifest, 'force', 'enabled', either),
    prunes,
    prunesWhenDeleted: object => !suspended && prunes(object),
  };
}
