import { Cluster } from '../config/Settings';
import { readOwners } from '../database/renders';
import { commitScan, nextGeneration, ScanKind } from '../database/scans';
import { Refs } from './Mirrors';
import { scanOwnership } from './scanOwnership';
import { recordFailure, ScanContext } from './ScanContext';
import { renderDiffs } from './renderDiffs';
import { Target } from './PullRequestScan';
import { storeListings } from './storeListings';

/** A merge into a branch that some other source of a cluster follows changes the cluster too. */
async function otherBranchesOf({ db }: ScanContext, own: Target, refs: Refs): Promise<Target[]> {
  const revision = refs.branches.get(own.branch);
  const owners = await readOwners(db, own.cluster.name);
  return [...new Set(owners.flatMap(({ branch }) => branch ?? []))]
    .filter(branch => branch !== own.branch && refs.branches.has(branch))
    .flatMap(branch =>
      revision ? { ...own, branch, root: { branch: own.branch, revision } } : [],
    );
}

/** Scans the ownership and the pull requests of the clusters that one repository feeds. */
export async function scanRepository(context: ScanContext, clusters: Cluster[]): Promise<void> {
  const { db, hosts, mirrors, signal } = context;
  const [{ repository, registeredBy }] = clusters;
  const forge = hosts.forge(repository);
  const begin = (kind: ScanKind) =>
    Promise.all(clusters.map(({ name }) => nextGeneration(db, { cluster: name, kind })));
  const gitTickets = await begin('git');
  const forgeTickets = forge ? await begin('pullRequests') : [];

  const fetchRefs = () =>
    mirrors
      .fetch(repository, signal)
      .then(() => mirrors.readRefs(repository))
      .catch(error => recordFailure(context, [...gitTickets, ...forgeTickets], error));

  // A forge's API would follow an entity's repository out of the allow-list when it moves. Git does not.
  if (forge && registeredBy && !(await fetchRefs())) {
    return;
  }
  // The list comes before the fetch, so that no pull request is based on a commit newer than ours.
  const failures = new Map<string, unknown>();
  const open = await forge?.listOpenPullRequests(signal).catch(error => {
    clusters.forEach(({ name }) => failures.set(name, error));
    return undefined;
  });
  const refs = await fetchRefs();
  if (!refs) {
    return;
  }

  const targets: Target[] = [];
  for (const [index, cluster] of clusters.entries()) {
    const target = { cluster, branch: cluster.branch ?? refs.defaultBranch, renders: true };
    await scanOwnership(context, cluster, gitTickets[index], refs).catch(error => {
      target.renders = false;
      failures.set(cluster.name, error);
      return recordFailure(context, [gitTickets[index]], error);
    });
    targets.push(target, ...(await otherBranchesOf(context, target, refs)));
  }
  if (!forge || context.shutdown.aborted) {
    return;
  }

  const scan = { repository, targets, refs, tickets: forgeTickets };
  try {
    await storeListings(context, scan, open);
    if (open) {
      await renderDiffs(context, scan);
    }
  } catch (error) {
    clusters.forEach(({ name }) => failures.set(name, error));
  }
  for (const ticket of forgeTickets) {
    await (failures.has(ticket.cluster)
      ? recordFailure(context, [ticket], failures.get(ticket.cluster))
      : commitScan(db, ticket));
  }
}
