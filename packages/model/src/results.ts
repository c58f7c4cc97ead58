import { Consequence } from './consequences';
import { ObjectRef, Origin, OwnerRef } from './refs';
import { Value, ValueObject } from './value';

/** Why a result is incomplete (`error`) or deserves a look (`warning`). */
export type Problem = {
  /** Stable; `docs/problems.md` lists them. */
  code: string;
  severity: 'error' | 'warning';
  /** The cause and the fix. Never holds a secret. */
  message: string;
  owner?: OwnerRef;
  /** The repository that has `file`, when that is not the one that is rendered or, in a diff, merged into. */
  repository?: string;
  file?: string;
  line?: number;
  /** In a diff: which side has the problem. Only `head` is the change's own doing. */
  side?: 'base' | 'head' | 'both';
  /** For `fetch-not-allowed`: the entry of the allow-list that would let it be fetched. */
  allow?: { host: string; paths: string[] };
};

/** What every result has. `complete` is false when an error or an unobserved object leaves a gap. */
export type Result = { schemaVersion: 1; complete: boolean; problems: Problem[] };

/** `partial` has values that are not known; `external` has a source that is not at hand. */
export type OwnerStatus = 'rendered' | 'partial' | 'failed' | 'external';

/** One field that a change sets, alters or drops. An absent side has no key. */
export type FieldChange = {
  path: string;
  before?: Value;
  after?: Value;
  origin?: Origin;
  /** The generated objects whose new hash suffixes are all that changes here. */
  follows?: ObjectRef[];
  /** Of a text that a secret variable hides: the edit of it as it is typed, `${VARIABLE}` and all. */
  template?: { before: string; after: string };
  /** A hidden value inside this list or template is replaced too. */
  secretChanged?: boolean;
  /** It is a label that only tells the new version of a chart. */
  versionLabel?: boolean;
};

/** One object that is added, removed, modified, or moved to another owner. */
export type Change = {
  owner: OwnerRef;
  object: ObjectRef;
  action: 'added' | 'removed' | 'modified' | 'moved';
  /** The name before, when a generator's hash suffix changed. */
  previousName?: string;
  previousOwner?: OwnerRef;
  /** The chart that makes the object. The change then follows from its owner, a HelmRelease. */
  chart?: { name: string; version: string; previousVersion?: string };
  /** Empty when the object is added or removed. */
  fields: FieldChange[];
  /** The whole object, when it is added or removed. */
  manifest?: ValueObject;
  /** Where the object is declared. */
  origin?: Origin;
  /** For a removal: whether Flux deletes the live object, or leaves it behind. */
  pruned?: boolean;
  /** What the cluster does about it, the gravest first. */
  consequences: Consequence[];
};

/** The four ways in which a cluster differs from Git. */
export type FindingKind = 'changed' | 'undeclared' | 'missing' | 'orphaned';

/** One piece of drift. */
export type Finding = {
  /** See `findingId`. It does not depend on the values or the owner. */
  id: string;
  /** Opaque. Stands for the live and the declared value, hidden ones too. */
  digest: string;
  owner: OwnerRef;
  object: ObjectRef;
  kind: FindingKind;
  /** Absent when the finding is about the whole object. */
  path?: string;
  declared?: Value;
  live?: Value;
  /** The live value that was once accepted, when the finding has come back with another. */
  baseline?: Value;
  /** The field manager that wrote the live value, where the cluster knows one. */
  manager?: string;
  /** The other writers of a list item or a set, if it has several. */
  otherManagers?: string[];
  /** For `spec.replicas`: the autoscaler that targets the object, if the live value is within its bounds. */
  scaledBy?: ObjectRef;
  /** Whether Flux undoes this at its next reconciliation. */
  reverts?: boolean;
  /** A shell command that undoes it. It never holds a hidden value. */
  undo?: string;
  origin?: Origin;
};

/** The rule that holds a finding back, and the preset that it is part of. */
export type HoldingRule = { reason: string; preset?: string };

/** An object that could not be compared with the cluster. It is neither clean nor drifted. */
export type Unobserved = {
  owner: OwnerRef;
  object: ObjectRef;
  reason: string;
  detail: string;
  /** What the connection lacks, where that may be the cause: leave to read Secrets, or `get` and `list` on a resource. */
  needs?: { readSecrets: true } | { apiGroup: string; resource: string };
};

/** The common part of a result that has these problems and no other gap. */
export function resultOf(problems: Problem[]): Result {
  return { schemaVersion: 1, complete: problems.every(p => p.severity !== 'error'), problems };
}
