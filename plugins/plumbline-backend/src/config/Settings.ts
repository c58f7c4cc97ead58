import { AllowedSource, ClusterEntry, FetchLimits, Limits } from '@plumbline/engine';
import { RuleSet } from '@plumbline/engine/baseline';

/** How to read a cluster: with a kubeconfig, or as a cluster of Backstage's Kubernetes plugin. */
export type Connection = { readSecrets: boolean } & (
  { kubeconfig: string; context?: string } | { kubernetes: string }
);

/** An entry of `plumbline.clusters`, or what an entity has registered. */
export interface Cluster extends Pick<ClusterEntry, 'variables' | 'artifacts'> {
  name: string;
  repository: string;
  branch?: string;
  path: string;
  connection?: Connection;
  /** The ref of the entity that registered it. Such a cluster is not trusted. */
  registeredBy?: string;
  /** What is wrong with the entry. Such a cluster is listed, but not scanned. */
  mistake?: string;
  /** What is wrong with its connection, which costs it drift alone. */
  connectionMistake?: string;
}

/** How often a scan runs and how long it may take, in milliseconds. */
export interface Schedule {
  frequency: number;
  timeout: number;
}

/** Repositories that entities may register. */
export interface AllowedPlace {
  /** In lower case, with its port if that is not the usual one. */
  host: string;
  /** Each begins and ends with a slash. */
  paths: string[];
}

/** The plugin's configuration, checked and with its defaults. */
export interface Settings {
  /** Those of the configuration alone. `readClusters` adds the registered ones. */
  clusters: Cluster[];
  registrable: AllowedPlace[];
  fetch: { allow: AllowedSource[]; limits: FetchLimits & { repositoryBytes: number } };
  rules: RuleSet;
  schedule: { git: Schedule; drift: Schedule; catalog: Schedule };
  /** How long a scan may give no sign of life before another replica takes it over, in milliseconds. */
  takeOverAfter: number;
  renderForks: boolean;
  comment: boolean;
  limits: Limits;
  helmSeconds?: number;
  /** `memory` is in MiB. */
  workers: { threads: number; memory: number };
  /** What is wrong outside any one cluster. A default stands in for each such value. */
  mistakes: string[];
  mirrorFolder: string;
  /** For the engine's fetcher, which keeps its downloads there. */
  cacheFolder: string;
  appUrl: string;
}
