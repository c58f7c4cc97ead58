import { digestOf } from '../digestOf';
import { AboutObject } from '../views/ClusterView';
import { FindingView } from '../views/findingsIn';

const NOTICE = 3 * 24 * 3_600_000;

/** Something to tell once. Its id stays the same for as long as it holds. */
export type News = AboutObject & { id: string; topic: 'drift' | 'expiry'; since: number };

/** A finding is news when it appears or reopens, but not at each new value: some never rest. */
export function newsOf(finding: FindingView, now: Date): News[] {
  const { id, owner, object, state, firstSeenAt, acceptance } = finding;
  if (state === 'open') {
    const since = Date.parse(firstSeenAt);
    return [
      { id: digestOf(id, firstSeenAt, acceptance?.id), topic: 'drift', since, owner, object },
    ];
  }
  if (state !== 'accepted' || !acceptance?.expiresAt) {
    return [];
  }
  const [start, end] = [acceptance.acceptedAt, acceptance.expiresAt].map(Date.parse);
  // Whoever accepts for a day needs no warning in the same minute.
  const since = Math.max(end - NOTICE, (start + end) / 2);
  return since <= now.getTime()
    ? [{ id: digestOf(acceptance.id), topic: 'expiry', since, owner, object }]
    : [];
}
