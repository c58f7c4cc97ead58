import type { Refs } from '@plumbline/engine';
import { digestEntry } from '../config/digestEntry';
import { Cluster } from '../config/Settings';
import { clusterReadings } from '../database/documents';
import { OwnerUpdate, readOwners, readRender, writeRender } from '../database/renders';
import { commitScan, ScanKey, Ticket } from '../database/scans';
import { writeSources } from '../database/sources';
import { digestOf } from '../digestOf';
import { disagree, hasMoved, recording } from '../fetch/readings';
import { isHelmRelease } from '../matching/kinds';
import { branchTip, Tip } from './branchTip';
import { digestPins } from './digestPins';
import { entryOf } from './entryOf';
import { keepLastGood } from './keepLastGood';
import { ScanContext } from './ScanContext';
import { sourcesOf } from './sourcesOf';
import { toolsOf } from './toolsOf';

/** A chart that ran out of time may have met a busy machine. The engine knows when to try it again. */
const mayPass = ({ owner }: OwnerUpdate) =>
  isHelmRelease(owner.ref) && owner.problems.some(({ code }) => code === 'limit-exceeded');

/** The commits and other branches that matter to a render. What did not render may have been stopped by any ref. */
function pinsOf(rendered: OwnerUpdate[], { revision }: Tip): string[] | undefined {
  const owners = rendered.map(({ owner }) => owner);
  const reads = owners.flatMap(owner => [owner, ...(owner.otherReads ?? [])]);
  const names = reads.flatMap(read => [read.revision ?? [], read.branch ?? []].flat());
  return owners.every(({ status }) => status === 'rendered' || status === 'partial')
    ? [...new Set([revision, ...names])].sort()
    : undefined;
}

/** Renders a cluster and stores the result, unless nothing that its last render read has moved. */
export async function scanOwnership(
  context: ScanContext,
  cluster: Cluster,
  ticket: Ticket,
  refs: Refs,
): Promise<void> {
  const { db, engine, fetcher, hosts, mirrors, settings, signal } = context;
  const { name } = cluster;
  const repository = hosts.repositoryOf(cluster.repository);
  const tip = branchTip(cluster, refs);
  const entry = await entryOf(db, cluster);
  const outside = fetcher.for({ trusted: !cluster.registeredBy });
  // A new branch, as each pull request brings one, moves no render that is whole.
  const inputsWith = (pins?: string[]) =>
    digestOf(
      toolsOf(settings),
      digestEntry(cluster),
      entry,
      tip,
      [...refs.tags],
      digestPins(pins, refs),
    );

  const before = await readRender(db, name);
  const fetched = (await clusterReadings.read(db, name)) ?? [];
  if (before?.inputs === inputsWith(before?.pins) && !(await hasMoved(fetched, outside))) {
    context.metrics.countLookups('render', true);
    await commitScan(db, ticket);
    return;
  }
  context.metrics.countLookups('render', false);
  const { ask, readings } = recording(outside);
  const task = { mirror: mirrors.locate(cluster.repository), entry, ...tip, ask };
  const { owners: rendered, unreadFiles } = await engine.run('renderCluster', task, signal);
  const pins = pinsOf(rendered, tip);
  const inputs = inputsWith(pins);
  // With other inputs than any scan has, it is rendered again by the next.
  const settled = rendered.some(mayPass) ? digestOf(inputs) : inputs;
  const consequences: ScanKey[] = [];
  await commitScan(db, ticket, async tx => {
    const last = await readRender(tx, name);
    const stored = last?.repository === repository ? await readOwners(tx, name) : [];
    const updates = keepLastGood(rendered, stored, last?.revision);
    const owners = updates.map(({ owner }) => owner);
    const sources = sourcesOf(hosts, name, owners, readings());
    await writeRender(
      tx,
      {
        cluster: name,
        repository,
        ...tip,
        entry: digestEntry(cluster),
        inputs: settled,
        pins,
        unreadFiles,
      },
      updates,
    );
    await clusterReadings.write(tx, name, readings());
    await writeSources(tx, { cluster: name, own: repository }, sources);

    const differs = last?.version !== (await readRender(tx, name))?.version;
    // A merged change has left the pull requests, and only a drift scan shows it as not yet applied.
    if (last && (last.revision !== tip.revision || (differs && disagree(fetched, readings())))) {
      consequences.push({ cluster: name, kind: 'drift' });
    }
    // Not for an answer that moved without effect: two repositories that read each other would never rest.
    if (differs || last?.inputs !== settled) {
      for (const { repository: source, branches } of sources) {
        if (source !== repository && branches.length > 0) {
          consequences.push({ cluster: name, kind: 'pullRequests', source });
        }
      }
    }
  });
  for (const scan of consequences) {
    await context.request(scan);
  }
}
