import { readPullRequests, writeListings } from '../database/pullRequests';
import { forgetListingsBut } from '../database/removedClusters';
import { unlessOvertaken } from '../database/scans';
import { Listing } from '../database/StoredPullRequest';
import { digestOf } from '../digestOf';
import { ListedPullRequest } from '../forges/Forge';
import { expireOutrun } from './expireOutrun';
import { PullRequestScan } from './PullRequestScan';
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
  const pulls =
    open ?? (await readPullRequests(db, 'repository', [repository])).map(({ listing }) => listing);
  const wanted = listingsOf(context, scan, pulls).map(listing => ({
    id: digestOf(repository, listing.number),
    listing,
  }));
  const clusters = scan.tickets.map(({ cluster }) => cluster);
  await unlessOvertaken(db, scan.tickets[0], async tx => {
    await forgetListingsBut(tx, repository, clusters);
    await writeListings(tx, repository, wanted);
  });

  // Apart from the transaction above, since this waits for the network.
  await expireOutrun(context, scan);
  const needed = new Set(wanted.flatMap(({ listing }) => (listing.inputs ? listing.headRef : [])));
  await mirrors.deleteRefs(
    scan.repository,
    [...scan.refs.heads.keys()].filter(ref => !needed.has(ref)),
    context.signal,
  );
}
