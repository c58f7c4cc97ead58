import { Change, ObjectRef } from '@plumbline/model';

type Kind = Pick<ObjectRef, 'group' | 'kind'>;

const POD = ['spec', 'template', 'spec'];

/** For each kind of workload, the way to its pod's spec. */
const POD_SPECS = new Map([
  ['apps/Deployment', POD],
  ['apps/StatefulSet', POD],
  ['apps/DaemonSet', POD],
  ['apps/ReplicaSet', POD],
  ['argoproj.io/Rollout', POD],
  ['batch/Job', POD],
  ['batch/CronJob', ['spec', 'jobTemplate', ...POD]],
  ['/Pod', ['spec']],
]);

/** The way to the pod's spec, when this is a workload. */
export const podSpecPath = ({ group, kind }: Kind) => POD_SPECS.get(`${group}/${kind}`);

/** Whether it runs pods. */
export const isWorkload = (ref: Kind) => podSpecPath(ref) !== undefined;

/** Whether it is Flux's Kustomization. */
export const isKustomization = ({ group, kind }: Kind) =>
  group === 'kustomize.toolkit.fluxcd.io' && kind === 'Kustomization';

/** Whether it is Flux's HelmRelease. */
export const isHelmRelease = ({ group, kind }: Kind) =>
  group === 'helm.toolkit.fluxcd.io' && kind === 'HelmRelease';

/** Whether it is Flux Operator's ResourceSet. */
const isResourceSet = ({ group, kind }: Kind) =>
  group === 'fluxcd.controlplane.io' && kind === 'ResourceSet';

/** The kinds that an entity's name may match, the best first. */
export const NAMED_KINDS = [isKustomization, isHelmRelease, isWorkload, isResourceSet];

/** Whether it applies objects of its own. */
export const isOwner = (ref: Kind) =>
  isKustomization(ref) || isHelmRelease(ref) || isResourceSet(ref);

/** Whether a change removes or moves a Namespace, and so may delete all that is in it. */
export const takesNamespace = ({ action, object }: Pick<Change, 'action' | 'object'>) =>
  object.group === '' && object.kind === 'Namespace' && ['removed', 'moved'].includes(action);
