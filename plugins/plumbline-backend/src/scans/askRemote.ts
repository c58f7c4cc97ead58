import type { Refs } from '@plumbline/engine';
import { readPullRequests } from '../database/pullRequests';
import { ListedPullRequest } from '../forges/Forge';
import { Readers } from './Readers';
import { ScanContext } from './ScanContext';

/** A repository as it is now. One on a known forge has its `open` pull requests, or the `failure` to list them. */
type RemoteState = { refs: Refs; open?: ListedPullRequest[]; failure?: unknown };

/** Fetches a repository and lists its pull requests, none of which is based on a commit newer than the refs. */
export async function askRemote(
  { db, hosts, mirrors, signal }: ScanContext,
  { address, repository, rooted }: Readers,
): Promise<RemoteState> {
  const forge = hosts.forge(address);
  const fetching = mirrors.fetch(address, signal);
  // A forge's API would follow a repository out of the allow-list when it moves. Git does not.
  if (rooted.every(({ registeredBy }) => registeredBy)) {
    await fetching;
  }
  const listing = forge?.listOpenPullRequests(signal).then(
    open => ({ open, failure: undefined }),
    failure => ({ open: undefined, failure }),
  );
  // A fetch that fails waits too, or the listing would outlast its scan.
  const [refs, listed] = await Promise.all([fetching.finally(() => listing), listing]);

  const stored = await readPullRequests(db, 'repository', [repository]);
  const earlier = new Set([
    ...refs.branches.values(),
    ...stored.map(pull => pull.listing.headRevision),
  ]);
  // Any other head may have been pushed after the fetch, and would show its target's new commits as its own changes.
  const hasLaterHead = listed?.open?.some(({ headRevision }) => !earlier.has(headRevision));
  return { refs: hasLaterHead ? await mirrors.fetch(address, signal) : refs, ...listed };
}
