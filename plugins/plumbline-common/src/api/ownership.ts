import {
  ObjectRef,
  Origin,
  OwnerRef,
  OwnerStatus,
  Problem,
  Unobserved,
  Value,
  ValueObject,
} from '@plumbline/model';

/** A line in Git, with its page on the forge where the forge is known. */
export type LinkedOrigin = Origin & { url?: string };

/** An item of `GET /owners`. With `entity`, the owners that deploy it. */
export type OwnerSummary = {
  ref: OwnerRef;
  status: OwnerStatus;
  /** The owners above it, from the root down. */
  parents: OwnerRef[];
  /** Where the owner itself is declared. An assumed root has no such place. */
  origin?: LinkedOrigin;
  suspended: boolean;
  /** The owners that it waits for. One that is not `found` is rendered nowhere in the cluster. */
  dependsOn: { ref: OwnerRef; found: boolean }[];
  /** How often it reconciles, as its spec has it: `10m`. */
  interval?: string;
  /** What it reads, when that is at hand. */
  source?: { repository: string; branch?: string; revision: string };
  /** Of a HelmRelease: the chart that it resolves to, once that is found. */
  chart?: { name: string; version: string };
  /** Of a HelmRelease: where a value would be set. */
  values?: LinkedOrigin;
  objectCount: number;
  /** Of what is in view. */
  counts: {
    pullRequests: number;
    openFindings: number;
    /** Its objects that no current drift scan has compared. */
    uncheckedObjects: number;
    unexpandedCharts: number;
  };
  /** The files that its render read, in any repository. */
  files: FileSummary[];
  /** What Flux says of it in the cluster, as of the last drift scan. */
  live?: {
    state: 'ready' | 'reconciling' | 'failing' | 'suspended';
    message?: string;
    appliedRevision?: string;
    /** Of a HelmRelease, in place of a revision: the version that is released. */
    chartVersion?: string;
    /** The commits that its source has, and that the applied one lacks. They need not concern this owner. */
    commitsBehind?: number;
  };
  problems: Problem[];
};

/** A value that people often edit, and the line that wins. */
export type KeyValue = {
  label: 'image' | 'chart' | 'replicas' | 'resources';
  path: string;
  value: Value;
  /** Of a chart's range or digest: the version that it selects now. */
  resolved?: string;
  /** A chart gives it, and no value of the release. It then has no `origin`. */
  chartDefault?: boolean;
  origin?: LinkedOrigin;
};

/** An item of `GET /objects`. */
export type ObjectSummary = {
  /** For `GET /origins?object=ID`. It holds as long as the owner renders an object of this name. */
  id: string;
  owner: OwnerRef;
  ref: ObjectRef;
  origin?: LinkedOrigin;
  manifest: ValueObject;
  keyValues: KeyValue[];
  /** Why the last drift scan could not check it. */
  unobserved?: Pick<Unobserved, 'reason' | 'detail'>;
};

/** An item of `GET /origins`: one thing that set a field. The last has the last word. */
export type OriginSummary = {
  /** `resource`, a kustomization's field such as `patches`, one of the owner such as `spec.images`, or `variable NAME`. */
  by: string;
  /** Absent when no file says it. */
  origin?: LinkedOrigin;
  removed?: boolean;
};

/** An item of `GET /files`: a file that an owner reads, or a YAML file that none does. */
export type FileSummary = {
  repository: string;
  path: string;
  url?: string;
  /** The Kustomizations, in any cluster, that read it, themselves or for a release. */
  readers: number;
};
