import { Acceptance } from '@plumbline/backstage-plugin-common';

/** Whether an acceptance would hold its value back today. */
export function isInForce({ revocation, expiresAt }: Acceptance): boolean {
  return !revocation && !(expiresAt && Date.parse(expiresAt) <= Date.now());
}

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

const endOf = ({ expiresAt }: Acceptance) => (expiresAt ? Date.parse(expiresAt) : Number.MAX_VALUE);

/** Whether it is in force, and will not be in a week. */
export function isAboutToExpire(acceptance: Acceptance): boolean {
  return isInForce(acceptance) && endOf(acceptance) - Date.now() <= WEEK_MS;
}

/** Those in force, the first to expire first. */
export function inForceByExpiry<Item extends Acceptance>(acceptances: Item[]): Item[] {
  return acceptances.filter(isInForce).sort((a, b) => endOf(a) - endOf(b));
}
