import { JsonObject } from '@plumbline/model';
import { LiveFluxObject } from '../../flux/live/LiveFluxObject';
import { IgnoreRule } from '../../flux/live/LiveKustomization';

/** One version of a release, as helm-controller recorded it. */
export type ReleaseSnapshot = {
  name: string;
  namespace: string;
  version: number;
  status: string;
  chartVersion: string;
  configDigest: string;
  ociDigest?: string;
};

type Reference = { kind: string; name: string; namespace?: string };

/** What drift reads of a HelmRelease in a cluster. */
export type LiveRelease = LiveFluxObject & {
  spec: {
    kubeConfig?: object;
    storageNamespace?: string;
    chart?: { spec: { sourceRef: Reference } };
    chartRef?: Reference;
    valuesFrom?: Reference[];
    postRenderers?: JsonObject[];
    commonMetadata?: JsonObject;
    install?: { crds?: string };
    upgrade?: { crds?: string };
    driftDetection?: { mode?: string; ignore?: IgnoreRule[] };
  };
  status?: {
    storageNamespace?: string;
    lastAttemptedConfigDigest?: string;
    observedPostRenderersDigest?: string;
    observedCommonMetadataDigest?: string;
    history?: ReleaseSnapshot[];
  };
};
