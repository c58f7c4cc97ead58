import { ObjectRef } from '@plumbline/model';

/** How fresh one kind of answer is. Times are ISO 8601. */
export type ScanState = {
  /** Of the last attempt. `unavailable` means that there is nothing to ask: no connection, or no known forge. */
  status: 'never' | 'ok' | 'failed' | 'unavailable';
  /** A scan is running or has been asked for. */
  scanning: boolean;
  /** The last success is more than three intervals old. */
  stale: boolean;
  lastSuccessAt?: string;
  failingSince?: string;
  /** Why it failed or is unavailable. */
  cause?: string;
};

/** How an entity was matched to the objects of one cluster. */
export type EntityMatch =
  | {
      status: 'matched';
      /** `registration`: it has the whole cluster that it registered. `parts`: it rolls up other entities. */
      by: 'annotation' | 'kubernetes-annotation' | 'name' | 'registration' | 'parts';
      /** The annotations that selected something, with their values. */
      annotations: Record<string, string>;
      /** Up to three of the objects that were selected themselves. The rest came with them. */
      objects: ObjectRef[];
    }
  | {
      status: 'none';
      nearNames: ObjectRef[];
      /** By kind, how many owners failed or are external. Any of them may hold the entity. */
      unrendered?: Record<string, number>;
    }
  | { status: 'ambiguous'; candidates: ObjectRef[] }
  | { status: 'bad-annotation'; annotation: string; message: string }
  | { status: 'opted-out' };

/** An item of `GET /clusters`. With `entity`, the counts are that entity's. */
export type ClusterSummary = {
  name: string;
  repository: string;
  branch?: string;
  path: string;
  /** The page of the repository, where its forge is known. */
  repositoryUrl?: string;
  /** The entity that announced it. A cluster of the configuration has none. */
  registeredBy?: string;
  /** The commit that was last rendered. */
  revision?: string;
  git: ScanState;
  pullRequests: ScanState;
  drift: ScanState;
  /** With `entity`, once the cluster has been rendered. */
  match?: EntityMatch;
  /** Conditions on the caller's permission may hide a part of it. Matches and counts cover the rest. */
  restricted: boolean;
  /** Whether the caller may ask for a scan of it. */
  mayScan: boolean;
  counts: {
    owners: number;
    /** Owners that rendered, whole or with values that are not known. */
    renderedOwners: number;
    /** Owners that failed to render. While nothing matches, those of the whole cluster. */
    failedOwners: number;
    objects: number;
    /** HelmReleases whose chart failed or is not at hand, so that its objects are neither diffed nor checked. */
    unexpandedCharts: number;
    /** Objects that the last drift scan compared. */
    checkedObjects: number;
    unobservedObjects: number;
    /** Values that the last drift scan could not compare, in objects that it did. */
    uncheckedValues: number;
    pullRequests: number;
    openFindings: number;
    acceptedFindings: number;
    heldFindings: number;
    /** Changes that are merged, and that Flux has not applied. */
    unappliedChanges: number;
  };
};
