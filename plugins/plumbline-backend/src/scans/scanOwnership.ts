import { Knex } from 'knex';
import { Cluster } from '../config/Settings';
import { clusterReadings } from '../database/documents';
import { readOwners, readRenders, writeRender } from '../database/renders';
import { commitScan, Ticket } from '../database/scans';
import { digestOf } from '../digestOf';
import { digestAllRefs, hasMoved, recording } from '../fetch/readings';
import { branchTip } from './branchTip';
import { entryOf } from './entryOf';
import { keepLastGood } from './keepLastGood';
import { Refs } from './Mirrors';
import { ScanContext } from './ScanContext';
import { toolsOf } from './toolsOf';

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
  const readRender = async (from: Knex) =>
    (await readRenders(from)).find(row => row.cluster === name);

  // An owner's source may follow any branch or tag.
  const inputs = digestOf(toolsOf(settings), repository, entry, tip, digestAllRefs(refs));
  const before = await readRender(db);
  const fetched = (await clusterReadings.read(db, name)) ?? [];
  if (before?.inputs === inputs && !(await hasMoved(fetched, outside))) {
    await commitScan(db, ticket);
    return;
  }
  const { ask, readings } = recording(outside);
  const task = { mirror: mirrors.locate(cluster.repository), entry, ...tip, ask };
  const { owners: rendered, unreadFiles } = await engine.run('renderCluster', task, signal);
  await commitScan(db, ticket, async tx => {
    const last = await readRender(tx);
    const stored = last?.repository === repository ? await readOwners(tx, name) : [];
    const updates = keepLastGood(rendered, stored, last?.revision);
    await writeRender(tx, { cluster: name, repository, ...tip, inputs, unreadFiles }, updates);
    await clusterReadings.write(tx, name, readings());
  });
  // A merged change has left the pull requests, and only a drift scan shows it as not yet applied.
  const after = await readRender(db);
  const isFromOutside = before?.inputs === inputs && before.version !== after?.version;
  if (before && (before.revision !== tip.revision || isFromOutside)) {
    await context.request({ cluster: name, kind: 'drift' });
  }
}
