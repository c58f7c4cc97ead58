import { Change, ObjectRef, Problem } from '@plumbline/model';
import { ListedPullRequest } from '../forges/Forge';
import { ObjectFacts } from '../matching/ObjectFacts';

/** An open pull request, and what is to be made of it. */
export type Listing = ListedPullRequest & {
  /** The clusters that follow its target branch. */
  clusters: string[];
  /** Those of them that it is not to be rendered for, since it is from a fork. */
  withheld?: string[];
  /** A digest of all that its diff depends on. One that is withheld from all has none. */
  inputs?: string;
};

/** The outcome of an attempt to render a pull request. */
export type Diff = {
  inputs: string;
  baseRevision: string;
  headRevision: string;
  /** Those that it was rendered for. */
  clusters: string[];
  problems: Problem[];
  /** The commits and branches that owners read beside the target, and `digestPins` of them. Without names, every ref counts. */
  pins: { names?: string[]; digest: string };
  renderedAt: string;
  /** The attempt itself failed, and another is made after this time. */
  retryAt?: string;
};

/** The outcome of an attempt to comment on a pull request. */
export type CommentState = {
  /** Digests of the diff that the comment was last true for, and of its text. */
  written?: { source: string; text: string };
  failure?: { cause: string; triedAt?: string };
};

/** A pull request as it is stored. */
export type StoredPullRequest = {
  id: string;
  repository: string;
  /** New with every write, and no other pull request's. */
  version: string;
  listing: Listing;
  diff?: Diff;
  comment?: CommentState;
};

/** What matching and sorting need of a change. `after` is the object as the pull request leaves it. */
export type ChangeFacts = Pick<
  Change,
  'owner' | 'object' | 'action' | 'previousName' | 'previousOwner'
> & {
  after?: ObjectFacts;
  gravity: number;
  /** The generated objects whose new names its fields follow. */
  follows?: ObjectRef[];
};

/** A change as JSON text: its {@link ChangeFacts}, and the whole `Change`. */
export type SerializedChange = { cluster: string; facts: string; document: string };

/** A change's facts, with the key of its document. */
export type StoredChange = ChangeFacts & { pullRequest: string; position: number };

/** A stored pull request with the facts of all its changes. */
export type OpenPullRequest = StoredPullRequest & { changes: StoredChange[] };

/** Whether a pull request has a diff that is no longer, or not known to be, what merging it would give. */
export function isStale({ listing, diff }: StoredPullRequest): boolean {
  return diff !== undefined && diff.inputs !== listing.inputs;
}
