import { expireDiff, readDiffReadings, readPullRequests } from '../database/pullRequests';
import { unlessOvertaken } from '../database/scans';
import { isStale, Listing } from '../database/StoredPullRequest';
import { derived } from '../derived';
import { Reading } from '../fetch/Reading';
import { hasMoved } from '../fetch/readings';
import { digestPins } from './digestPins';
import { Refs } from './Mirrors';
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
    const [verdicts, key] = [
      verdictsOn(lists),
      JSON.stringify([targetBranch, fork, withheld, names]),
    ];
    if (!verdicts.has(key)) {
      const digestRefs = (refs: Refs) => digestPins(names, refs);
      const moved = batchesFor(scan, listing).map(({ client }, at) =>
        hasMoved(lists[at] ?? [], fetcher.for(client), digestRefs),
      );
      verdicts.set(
        key,
        Promise.all(moved).then(all => all.includes(true)),
      );
    }
    return verdicts.get(key)!;
  }
  function digestNow(names?: string[]): string {
    const key = String(names);
    return digests.get(key) ?? digests.set(key, digestPins(names, scan.refs)).get(key)!;
  }

  for (const pull of await readPullRequests(db, [repository])) {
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
