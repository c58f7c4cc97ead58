import type { Refs } from '@plumbline/engine';
import { expireDiff, readDiffReadings, readPullRequests } from '../database/pullRequests';
import { unlessOvertaken } from '../database/scans';
import { isStale, Listing } from '../database/StoredPullRequest';
import { derived } from '../derived';
import { Reading } from '../fetch/Reading';
import { hasMoved } from '../fetch/readings';
import { getOrMake } from '../getOrMake';
import { digestPins } from './digestPins';
import { batchesFor, PullRequestScan } from './PullRequestScan';
import { ScanContext } from './ScanContext';

/** Marks the diffs that read a branch, a tag or a download which is no longer what it was. */
export async function expireOutrun(context: ScanContext, scan: PullRequestScan): Promise<void> {
  const { db, fetcher, hosts } = context;
  const repository = hosts.repositoryOf(scan.repository);
  const readings = await readDiffReadings(db, repository);
  // Most diffs have read the same, so each list of readings is asked about once.
  const verdictsOn = derived((_lists: Reading[][]) => new Map<string, Promise<boolean>>());
  const digests = new Map<string, string>();

  function haveMoved(lists: Reading[][], listing: Listing, names?: string[]): Promise<boolean> {
    const { targetBranch, fork, withheld } = listing;
    const key = JSON.stringify([targetBranch, fork, withheld, names]);
    return getOrMake(verdictsOn(lists), key, async () => {
      const digestRefs = (refs: Refs) => digestPins(names, refs);
      const moved = batchesFor(scan, listing).map(({ client }, at) =>
        hasMoved(lists[at] ?? [], fetcher.for(client), digestRefs),
      );
      return (await Promise.all(moved)).includes(true);
    });
  }
  const digestNow = (names?: string[]) =>
    getOrMake(digests, JSON.stringify(names), () => digestPins(names, scan.refs));

  for (const pull of await readPullRequests(db, 'repository', [repository])) {
    const { id, listing, diff } = pull;
    if (diff && !isStale(pull)) {
      const { own = [], common = [] } = readings.get(id) ?? {};
      const { names, digest } = diff.pins;
      const isOutrun =
        digest !== digestNow(names) ||
        (await haveMoved(common, listing, names)) ||
        (own.some(list => list.length > 0) && (await haveMoved(own, listing, names)));
      if (isOutrun) {
        await unlessOvertaken(db, scan.tickets[0], tx => expireDiff(tx, id, diff));
      }
    }
  }
}
