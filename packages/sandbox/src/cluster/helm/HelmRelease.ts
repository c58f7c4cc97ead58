import { SourceRef } from '../Artifacts';
import { KubernetesObject } from '../Kubectl';

/** The spec of a HelmChart, or of the template for one. */
export type ChartSpec = {
  chart: string;
  version?: string;
  reconcileStrategy?: string;
  sourceRef: SourceRef;
};

/** One release in `status.history`. */
export type Snapshot = { version: number; status: string; ociDigest?: string };

type Action = {
  crds?: string;
  createNamespace?: boolean;
  serverSideApply?: boolean | string;
  remediation?: { retries?: number; remediateLastFailure?: boolean };
};

/** As much of a HelmRelease as the sandbox reads. */
export type HelmRelease = KubernetesObject & {
  spec: {
    chart?: { spec: ChartSpec };
    chartRef?: SourceRef;
    kubeConfig?: object;
    releaseName?: string;
    targetNamespace?: string;
    storageNamespace?: string;
    install?: Action;
    upgrade?: Action;
    values?: object;
    valuesFrom?: {
      kind: string;
      name: string;
      valuesKey?: string;
      targetPath?: string;
      optional?: boolean;
    }[];
    postRenderers?: { kustomize?: { patches?: object[]; images?: object[] } }[];
    commonMetadata?: { annotations?: object; labels?: object };
  };
  status?: { history?: Snapshot[] };
};

/** The labels that lead from an object to its HelmRelease. */
export function originLabels({ metadata }: HelmRelease) {
  return {
    'helm.toolkit.fluxcd.io/name': metadata.name,
    'helm.toolkit.fluxcd.io/namespace': metadata.namespace,
  };
}
