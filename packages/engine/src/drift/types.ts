import { DiffResult, Finding, ObjectRef, OwnerRef, Problem, Unobserved } from '@plumbline/model';
import { ClusterFacts } from '../render/ClusterEntry';

/** A finding, with what the next scan must know of it. */
export type ScannedFinding = Finding & {
  /** It was found although its declared value is not all known, so a scan that does not know it either can clear it. */
  despiteUnknown?: boolean;
};

/** What an owner says of itself in the cluster. */
export interface LiveOwnerStatus {
  state: 'ready' | 'reconciling' | 'failing' | 'suspended';
  message?: string;
  /** The commit, of its source's repository, whose objects are in the cluster. An OCI artifact that names none goes by its digest. */
  appliedRevision?: string;
  /** The version of the chart that a HelmRelease has released. */
  chartVersion?: string;
}

/** A kind that could be listed in these namespaces at most. */
export type UnsearchedKind = Pick<ObjectRef, 'group' | 'kind'> & { searchedIn: string[] };

/** How a cluster differs from what was applied to it. Plain data, with every secret concealed. */
export interface DriftReport {
  findings: ScannedFinding[];
  /** Neither clean nor drifted: the earlier findings of these objects must stay. */
  unobserved: Unobserved[];
  /** The kinds among which orphans could not be sought everywhere: their earlier orphans elsewhere must stay. */
  unsearchedKinds?: UnsearchedKind[];
  problems: Problem[];
  /** The cause, when the cluster could not be read at all. */
  clusterFailure?: string;
  owners: {
    ref: OwnerRef;
    /** False when its objects could not be rendered or compared: its earlier findings must then stay. */
    checked: boolean;
    live?: LiveOwnerStatus;
  }[];
  /** The objects that were compared, each with the number of its values that could not be. */
  checked: { owner: OwnerRef; object: ObjectRef; uncheckedValues: number }[];
  /** The fields of checked objects that could not be compared. In a key, `*` stands for what is not known. */
  uncheckedFields: { object: ObjectRef; path: string }[];
  /** What is merged and not yet applied. Absent when the cluster could not be read. */
  unapplied?: DiffResult;
  /** For the renders that do not read the cluster. Absent when it could not be read: the earlier ones must then stay. */
  facts?: ClusterFacts;
}
