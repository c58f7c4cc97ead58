import { OwnerTask } from '../flux/ClusterContext';
import { GIT_REPOSITORY } from '../flux/kinds';
import { shown } from '../render/objectRef';
import { ApplyPolicy, RenderedObject } from '../render/types';
import { fingerprint, textAt, valueAt } from '../secrets/tracked';

/** Helm deletes neither what is in a `crds` folder, nor a hook, nor what asks to be kept. */
function isDeleted({ role, manifest }: RenderedObject): boolean {
  const policy = textAt(manifest, 'metadata', 'annotations', 'helm.sh/resource-policy');
  return !role && policy?.trim().toLowerCase() !== 'keep';
}

/** How a HelmRelease treats what its chart makes. */
export function releasePolicy({ owner, home = '' }: OwnerTask): ApplyPolicy {
  const spec = (...way: string[]) => valueAt(owner.manifest, 'spec', ...way);
  const source = (field: string) =>
    shown(spec('chartRef', field) ?? spec('chart', 'spec', 'sourceRef', field));
  const suspended = spec('suspend') === true;
  const kubeConfig = spec('kubeConfig');
  const replacesCrds = textAt(spec('upgrade', 'crds')) === 'CreateReplace';
  return {
    suspended,
    destination: kubeConfig ? home + fingerprint([owner.ref.namespace, kubeConfig]) : home,
    source: {
      group: GIT_REPOSITORY.group,
      kind: source('kind'),
      namespace: source('namespace') || owner.ref.namespace,
      name: source('name'),
    },
    // A dependency may be ready without having seen the commit, so it orders nothing.
    appliesAfter: [],
    applies: ({ role }) => (role === 'crd' && !replacesCrds ? 'once' : 'always'),
    recreates: ({ role }) => role === 'hook',
    prunes: isDeleted,
    prunesWhenDeleted: object => !suspended && isDeleted(object),
  };
}
