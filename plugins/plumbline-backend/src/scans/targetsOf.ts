import type { Refs } from '@plumbline/engine';
import { Cluster } from '../config/Settings';
import { clusterReadings } from '../database/documents';
import { readRender } from '../database/renders';
import { readSources } from '../database/sources';
import { addressOf } from '../fetch/readings';
import { entryOf } from './entryOf';
import { Target } from './PullRequestScan';
import { Readers } from './Readers';
import { ScanContext } from './ScanContext';

/** The branches of a repository that a merge into changes a cluster: its root's, and those that other sources of it follow. */
export async function targetsOf(
  { db, hosts }: ScanContext,
  cluster: Cluster,
  { readers, refs, renders }: { readers: Readers; refs: Refs; renders: boolean },
): Promise<Target[]> {
  const { name } = cluster;
  const render = await readRender(db, name);
  const entry = renders ? await entryOf(db, cluster) : undefined;
  const addresses = ((await clusterReadings.read(db, name)) ?? []).map(({ question }) =>
    addressOf(question, hosts),
  );
  const shared = {
    cluster,
    version: render?.version,
    home: hosts.repositoryOf(cluster.repository),
    addresses,
  };
  const isRooted = readers.rooted.includes(cluster);
  const own = isRooted ? (cluster.branch ?? refs.defaultBranch) : undefined;
  const root = render && {
    repository: isRooted ? undefined : cluster.repository,
    branch: render.branch,
    revision: render.revision,
  };
  const others = (await readSources(db, name))
    .filter(({ repository }) => repository === readers.repository)
    .flatMap(({ branches }) => branches)
    .filter(branch => branch !== own && refs.branches.has(branch));
  return [
    ...(own === undefined ? [] : [{ ...shared, branch: own, entry }]),
    ...others.map(branch => ({ ...shared, branch, entry: entry && root && { ...entry, root } })),
  ];
}
