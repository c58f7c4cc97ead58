import { Unobserved } from '@plumbline/model';

/** Why a read of a cluster failed. `docs/drift.md` lists them. */
type ReadFailureReason =
  | 'bad-kubeconfig'
  | 'wrong-cluster'
  | 'unreachable'
  | 'unauthorized'
  | 'forbidden'
  | 'timeout'
  | 'throttled'
  | 'server-error'
  | 'unknown-kind'
  | 'secrets-not-read';

/** A read of a cluster that gave no answer. Its message holds the cause and the fix, and no credential. */
export class ReadFailure extends Error {
  constructor(
    readonly reason: ReadFailureReason,
    message: string,
    /** The HTTP status, and the token with which the server offers to go on with an expired list. */
    readonly answer: { status?: number; continueToken?: string } = {},
    readonly needs?: Unobserved['needs'],
  ) {
    super(message);
    this.name = 'ReadFailure';
  }
}

/** For `catch`: makes a failed read a value, and lets every other error through. */
export function asFailure(error: unknown): ReadFailure {
  if (error instanceof ReadFailure) {
    return error;
  }
  throw error;
}
