import { KubernetesObject } from './Kubectl';

/** What became of one Kustomization or HelmRelease. */
export type Reconciliation = {
  kind: string;
  namespace: string;
  name: string;
  state: 'ready' | 'failed' | 'suspended';
  message?: string;
};

/** The same, with the objects that it applied, as they were stored. */
export type Synced = Pick<Reconciliation, 'state' | 'message'> & { applied: KubernetesObject[] };
