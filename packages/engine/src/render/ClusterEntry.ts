import { ObjectRef } from '@plumbline/model';

/** A cluster's stable name, the folder from which its owners are discovered, and what Git does not say of it. */
export interface ClusterEntry {
  name: string;
  path: string;
  /** Stand in for the `substituteFrom` sources that are neither rendered nor in the cluster. */
  variables?: Record<string, string>;
  /**
   * Where a user gives `variables`, as messages name it. By default, their key in Backstage's config.
   * @internal
   */
  variablesSetting?: string;
  artifacts?: ArtifactMapping[];
  facts?: ClusterFacts;
}

/** An OCI artifact that is built from a folder in Git, and is read from there instead of from its registry. */
export interface ArtifactMapping {
  /** As its OCIRepository gives it. */
  url: string;
  path: string;
  /** By default, the cluster's own. */
  repository?: string;
  /** By default, the one that the cluster follows or, in another repository, the default one. */
  branch?: string;
}

/** What was last seen of a running cluster, for the renders that do not read it. It is safe to store. */
export interface ClusterFacts {
  capabilities?: Capabilities;
  /** The ConfigMaps and Secrets that the branch takes variables or values from, and does not render with known values. */
  holders?: HolderFacts[];
}

/** What a chart may ask about its cluster. */
export interface Capabilities {
  /** Such as `v1.34.3`. */
  kubeVersion: string;
  /** Each `group/version`, and each `group/version/Kind`, sorted. */
  apiVersions: string[];
}

/** A live ConfigMap or Secret. */
export interface HolderFacts {
  ref: ObjectRef;
  /** Absent when the cluster is known not to hold it. A secret value is `null`. */
  data?: Record<string, string | null>;
}
