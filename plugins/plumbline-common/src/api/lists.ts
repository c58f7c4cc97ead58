import { ObjectRef, Problem, Unobserved } from '@plumbline/model';

/** What every list takes. */
export type ListQuery = {
  /** An entity ref. Keeps what that entity selects and, for a System, Domain, Group or User, what its parts do. */
  entity?: string;
  cluster?: string;
  /** 50 by default, at most 500. */
  limit?: number;
  cursor?: string;
};

/** A problem of a list. */
export type ListProblem = Problem & {
  /** The one cluster that it concerns. Without one, it may concern all. */
  cluster?: string;
  /** For the code `unobserved`: the cause, how many objects it has, and the `object` if that is one. */
  unobserved?: Omit<Unobserved, 'owner' | 'object'> & { count: number; object?: ObjectRef };
};

/** What every list answers. When `complete` is false, an empty list does not mean "nothing": `problems` says why. */
export type Page<Item> = {
  items: Item[];
  totalItems: number;
  pageInfo: { nextCursor?: string };
  complete: boolean;
  problems: ListProblem[];
};
