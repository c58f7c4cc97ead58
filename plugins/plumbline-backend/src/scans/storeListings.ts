import {
  expireDiff,
  readDiffReadings,
  readPullRequests,
  writeListings,
} from '../database/pullRequests';
import { unlessOvertaken } from '../database/scans';
import { isStale, Listing, StoredPullRequest } from '../database/StoredPullRequest';
import { digestOf } from '../digestOf';
import { hasMoved } from '../fetch/readings';
import { ListedPullRequest } from '../forges/Forge';
import { Refs } from './Mirrors';
import { batchesFor, digestPins, PullRequestScan } from './PullRequestScan';
import { ScanContext } from './ScanContext';
import { toolsOf } from './toolsOf';

/** The pull requests that target a cluster, each with a digest of all that its diff depends on, beside what it reads elsewhere. */
function listingsOf({ settings }: ScanContext, scan: PullRequestScan, pulls: ListedPullRequest[]) {
  return [...Map.groupBy(scan.targets, target => target.branch)].flatMap(([branch, targets]) => {
    const clusters = targets.map(({ cluster }) => cluster.name);
    const base = digestOf(
      toolsOf(settings),
      branch,
      scan.refs.branches.get(branch) ?? null,
      targets.map(({ entry, version }) => ({ entry, version })),
    );
    const noForks = targets
      .filter(({ cluster }) => !settings.renderForks || cluster.registeredBy)
      .map(({ cluster }) => cluster.name);
    return pulls
      .filter(({ targetBranch }) => targetBranch === branch)
      .map((pull): Listing => {
        const withheld = pull.fork && noForks.length > 0 ? noForks : undefined;
        const isBarred = withheld?.length === clusters.length;
        const inputs = isBarred ? undefined : digestOf(base, pull.headRevision);
        return { ...pull, clusters, withheld, inputs };
      });
  });
}

/** Whether a branch, a tag or a download that a diff read is no longer what it was. */
async function isOutrun(context: ScanContext, scan: PullRequestScan, pull: StoredPullRequest) {
  const { pins, problems } = pull.diff!;
  const digestRefs = (refs: Refs) => digestPins(pins.commits, problems, refs);
  const readings = await readDiffReadings(context.db, pull.id);
  const moved = await Promise.all(
    batchesFor(scan, pull.listing).map(({ client }, index) =>
      hasMoved(readings[index] ?? [], context.fetcher.for(client), digestRefs),
    ),
  );
  return moved.includes(true) || pins.digest !== digestRefs(scan.refs);
}

/**
 * Stores the pull requests that target a cluster, each with what its diff must be made from, and cleans
 * the others away. Without a list the last one stands, and its diffs still go stale with their targets.
 */
export async function storeListings(
  context: ScanContext,
  scan: PullRequestScan,
  open: ListedPullRequest[] | undefined,
): Promise<void> {
  const { db, hosts, mirrors } = context;
  const repository = hosts.repositoryOf(scan.repository);
  const pulls = open ?? (await readPullRequests(db, [repository])).map(({ listing }) => listing);
  const wanted = listingsOf(context, scan, pulls).map(listing => ({
    id: digestOf(repository, listing.number),
    listing,
  }));
  await unlessOvertaken(db, scan.tickets[0], tx => writeListings(tx, repository, wanted));

  // Apart from the transaction above, since this waits for the network.
  for (const pull of await readPullRequests(db, [repository])) {
    const { id, diff } = pull;
    if (diff && !isStale(pull) && (await isOutrun(context, scan, pull))) {
      await unlessOvertaken(db, scan.tickets[0], tx => expireDiff(tx, id, diff));
    }
  }
  const needed = new Set(wanted.flatMap(({ listing }) => (listing.inputs ? listing.headRef : [])));
  await mirrors.deleteRefs(
    scan.repository,
    [...scan.refs.heads.keys()].filter(ref => !needed.has(ref)),
  );
}
