import { Cluster } from '../config/Settings';
import { commitScan, nextGenerations } from '../database/scans';
import { askRemote } from './askRemote';
import { Target } from './PullRequestScan';
import { keyIn, Readers } from './Readers';
import { renderDiffs } from './renderDiffs';
import { recordFailure, ScanContext } from './ScanContext';
import { scanOwnership } from './scanOwnership';
import { storeListings } from './storeListings';
import { targetsOf } from './targetsOf';

/** Scans the ownership of the clusters whose root is in a repository, and its pull requests for all that follow it. */
export async function scanRepository(context: ScanContext, readers: Readers): Promise<void> {
  const { db, hosts } = context;
  const { address: repository, rooted, guests } = readers;
  const clusters = [...rooted, ...guests];
  const forge = hosts.forge(repository);
  const tickets = await nextGenerations(db, [
    ...rooted.map(cluster => keyIn(readers, cluster, 'git')),
    ...(forge ? clusters : []).map(cluster => keyIn(readers, cluster, 'pullRequests')),
  ]);
  const [gitTickets, forgeTickets] = [
    tickets.slice(0, rooted.length),
    tickets.slice(rooted.length),
  ];

  const remote = await askRemote(context, readers).catch(error =>
    recordFailure(context, tickets, error),
  );
  if (!remote) {
    return;
  }
  const { refs, open, failure } = remote;
  const failures = new Map(open ? [] : clusters.map(({ name }) => [name, failure]));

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
