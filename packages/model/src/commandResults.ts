import { ObjectRef, OriginStep, OwnerRef } from './refs';
import { Change, Finding, HoldingRule, OwnerStatus, Result, Unobserved } from './results';
import { Value, ValueObject } from './value';

/** What `plumbline build` prints. */
export type BuildResult = Result & { objects: ValueObject[] };

/** What `plumbline render` prints. */
export type RenderResult = Result & {
  owners: { ref: OwnerRef; status: OwnerStatus; objects: ValueObject[] }[];
};

/** What `plumbline owners` prints. */
export type OwnersResult = Result & { files: { path: string; owners: OwnerRef[] }[] };

/** What `plumbline diff` prints. */
export type DiffResult = Result & { changes: Change[] };

/** What `plumbline drift` prints. */
export type DriftResult = Result & {
  findings: Finding[];
  accepted: Finding[];
  held: (Finding & { rule: HoldingRule })[];
  unobserved: Unobserved[];
  /** What is merged and not yet applied. Absent when the cluster cannot be read. */
  unapplied?: DiffResult;
};

/** What `plumbline explain` prints. */
export type ExplainResult = Result & {
  /** One for each owner that applies the object. The last step wins. */
  fields: {
    owner: OwnerRef;
    object: ObjectRef;
    path: string;
    value?: Value;
    steps: OriginStep[];
  }[];
};

/** The first difference between Plumbline and one real tool, on one owner. It holds no secret. */
export type Mismatch = {
  tool: 'kustomize' | 'flux';
  owner: OwnerRef;
  /** The folder that was built. */
  folder: string;
  what: 'refusal' | 'missing-object' | 'extra-object' | 'order' | 'field';
  object?: ObjectRef;
  /** With a path come the two values. An absent one has no key. */
  path?: string;
  ours?: Value;
  theirs?: Value;
};

/** What `plumbline verify` prints. */
export type VerifyResult = Result & {
  /** `unknown` where a tool was not run, or did not say. */
  versions: { kustomize: string; flux: string };
  /** How many owners were compared. Each of the others has a problem. */
  compared: number;
  mismatches: Mismatch[];
};
