import { Cluster } from '../config/Settings';
import { commitScan, nextGeneration, ScanKind } from '../database/scans';
import { Target } from './PullRequestScan';
import { keyIn, Readers } from './Readers';
import { renderDiffs } from './renderDiffs';
import { recordFailure, ScanContext } from './ScanContext';
import { scanOwnership } from './scanOwnership';
import { storeListings } from './storeListings';
import { targetsOf } from './targetsOf';

/** Scans the ownership of the clusters whose root is in a repository, and its pull requests for all that follow it. */
export async function scanRepository(context: ScanContext, readers: Readers): Promise<void> {
  const { db, hosts, mirrors, signal } = context;
  const { address: repository, rooted, guests } = readers;
  const clusters = [...rooted, ...guests];
  const forge = hosts.forge(repository);
  const begin = (kind: ScanKind, some: Cluster[]) =>
    Promise.all(some.map(cluster => nextGeneration(db, keyIn(readers, cluster, kind))));
  const gitTickets = await begin('git', rooted);
  const forgeTickets = forge ? await begin('pullRequests', clusters) : [];

  const fetchRefs = () =>
    mirrors
      .fetch(repository, signal)
      .then(() => mirrors.readRefs(repository))
      .catch(error => recordFailure(context, [...gitTickets, ...forgeTickets], error));

  // A forge's API would follow a repository out of the allow-list when it moves. Git does not.
  if (forge && rooted.every(({ registeredBy }) => registeredBy) && !(await fetchRefs())) {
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

  const crashed = new Set<Cluster>();
  for (const [index, cluster] of rooted.entries()) {
    await scanOwnership(context, cluster, gitTickets[index], refs).catch(error => {
      crashed.add(cluster);
      failures.set(cluster.name, error);
      return recordFailure(context, [gitTickets[index]], error);
    });
  }
  if (!forge || context.shutdown.aborted) {
    return;
  }

  try {
    const targets: Target[] = [];
    for (const cluster of clusters) {
      const renders = !crashed.has(cluster);
      targets.push(...(await targetsOf(context, cluster, { readers, refs, renders })));
    }
    const scan = { repository, targets, refs, tickets: forgeTickets };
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
