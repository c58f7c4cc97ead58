import { Finding, FindingKind, ObjectRef, OwnerRef, Value } from '@plumbline/model';
import { LinkedOrigin } from './ownership';
import { PullRequestSummary } from './pullRequests';

/** A finding held back at one value. */
export type Acceptance = {
  id: string;
  findingId: string;
  digest: string;
  owner: OwnerRef;
  object: ObjectRef;
  kind: FindingKind;
  path?: string;
  declared?: Value;
  live?: Value;
  /** The caller: a user's entity ref, or a service's subject. */
  acceptedBy: string;
  acceptedAt: string;
  reason: string;
  expiresAt?: string;
  imported?: Imported;
  revocation?: { revokedBy: string; revokedAt: string; reason: string; imported?: Imported };
};

/** An item of `GET /acceptances`, which lists the newest first. */
export type AcceptanceSummary = Acceptance & { mayRevoke: boolean };

/** Who brought a record in from a baseline file, and when. Its own name and time are then the file's word. */
export type Imported = { by: string; at: string };

/** `accepted` findings are held back by an acceptance, and `held` ones by a rule. */
export type FindingState = 'open' | 'accepted' | 'held';

/** An item of `GET /findings`. */
export type FindingSummary = Omit<Finding, 'origin'> & {
  origin?: LinkedOrigin;
  state: FindingState;
  /** Whether the caller may accept it, and revoke its acceptance. */
  mayAccept: boolean;
  firstSeenAt: string;
  /** Older than the last scan when that scan could not read the object. */
  lastSeenAt: string;
  /** Its owner is suspended, so `reverts` is false only until that is resumed. */
  suspended?: boolean;
  /** How often its owner reconciles, and so how soon Flux reverts. */
  interval?: string;
  /** Of an object that a chart makes: where a value of its release would be set. */
  values?: LinkedOrigin;
  /** What holds it back or, when it is open, what did until the value changed or the acceptance expired. */
  acceptance?: Acceptance;
  /** What holds it back, when it is `held`. */
  rule?: { reason: string; preset?: string };
  /** The open pull requests that touch the same field. One that `adopts` it declares the live value. */
  pullRequests: (Pick<PullRequestSummary, 'id' | 'number' | 'title' | 'url'> & {
    /** When it is not the cluster's own. */
    repository?: string;
    effect: 'overwrites' | 'adopts';
  })[];
};

/** The body of `POST /acceptances`. Up to 100 findings, all or none. */
export type AcceptRequest = {
  findings: { id: string; digest: string }[];
  reason: string;
  /** An ISO 8601 time, or a date, which means the start of that day in UTC. */
  expiresAt?: string;
  dryRun?: boolean;
};

/** The answer to `POST /acceptances`. A dry run gives no ids. `url` is a page in Backstage. */
export type AcceptResponse = { acceptanceIds: string[]; warnings: string[]; url: string };

/** The body of `POST /revocations`. Up to 100 acceptances, all or none. */
export type RevokeRequest = { acceptanceIds: string[]; reason: string; dryRun?: boolean };

/** The answer to `POST /revocations`. */
export type RevokeResponse = { revokedIds: string[]; url: string };

/** The answer to `POST /baseline`: what was added to the history or, in a dry run, would be. */
export type ImportResponse = {
  acceptanceIds: string[];
  revokedIds: string[];
  warnings: string[];
  url: string;
};
