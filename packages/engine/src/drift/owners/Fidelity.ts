/**
 * How sure it is that a render is what was applied. Short of `exact`, what the applier itself wrote is not drift.
 *
 * - `exact`: it is made from a commit, or taken from the cluster's record.
 * - `verified`: it is made again from inputs that are known to be the same.
 * - `unverified`: an input may have changed since, so a field that is absent may never have been there.
 * - `incomplete`: an input that may set anything was not read, so no declared value is certain either.
 */
export type Fidelity = 'exact' | 'verified' | 'unverified' | 'incomplete';

/** Whether a render was made from the inputs that were applied. */
export function isVerified(fidelity: Fidelity): boolean {
  return fidelity === 'exact' || fidelity === 'verified';
}
