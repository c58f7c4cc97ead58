import { LiveFluxObject } from './LiveFluxObject';

/** Chooses the objects to which a rule of `spec.ignore` applies. */
export type IgnoreTarget = Partial<
  Record<
    'group' | 'version' | 'kind' | 'name' | 'namespace' | 'labelSelector' | 'annotationSelector',
    string
  >
>;

/** JSON pointers that a controller leaves to others, in the objects that a target chooses. */
export type IgnoreRule = { paths: string[]; target?: IgnoreTarget };

/** One built output that a Kustomization tried to apply, and how that last went. */
export type HistoryEntry = {
  lastReconciled: string;
  lastReconciledStatus: string;
  metadata?: { revision?: string; originRevision?: string };
};

/** What drift reads of a Kustomization in a cluster. */
export type LiveKustomization = LiveFluxObject & {
  spec: {
    prune?: boolean;
    kubeConfig?: object;
    decryption?: object;
    sourceRef: { kind: string; name: string; namespace?: string };
    ignore?: IgnoreRule[];
    postBuild?: { substituteFrom?: { kind: string; name: string }[] };
  };
  status?: {
    lastAppliedRevision?: string;
    lastAppliedOriginRevision?: string;
    lastAttemptedRevision?: string;
    /** Latest first. */
    history?: HistoryEntry[];
  };
};
