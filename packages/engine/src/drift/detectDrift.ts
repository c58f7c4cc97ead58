import { Cluster } from '../cluster/Cluster';
import { asFailure, ReadFailure } from '../cluster/ReadFailure';
import { ClusterConnection } from '../cluster/types';
import { FluxOwners } from '../flux/live/FluxOwners';
import { Snapshot } from '../git/Snapshot';
import { Renderer } from '../render/Renderer';
import { AppliedState } from '../render/AppliedState';
import { ClusterEntry } from '../render/ClusterEntry';
import { OwnerRender } from '../render/types';
import { KnownSecrets, manifestsOf } from './conceal/KnownSecrets';
import { expectationsOf } from './Expectation';
import { FactFinder, withCapabilities } from './facts/FactFinder';
import { findUnapplied, renderMerged } from './findUnapplied';
import { LiveState } from './LiveState';
import { isComparable } from './owners/AppliedOwner';
import { otherFolder } from './owners/otherFolder';
import { renderAsApplied } from './owners/renderAsApplied';
import { surveyOwners } from './owners/surveyOwners';
import { withoutMovedOwners } from './owners/withoutMovedOwners';
import { Scan } from './Scan';
import { DriftReport } from './types';
import { unreadable } from './unreadable';
import { VariableSources } from './VariableSources';

/** What to compare with what. */
export interface DriftRequest {
  renderer: Renderer;
  entry: ClusterEntry;
  /** The branch's tip. An owner that the cluster holds is compared at the commit that it applied instead. */
  snapshot: Snapshot;
  connection: ClusterConnection;
  /** Keys the digests of findings that hold a secret. */
  digestKey: Uint8Array;
  signal?: AbortSignal;
}

/** Compares a cluster with what its owners applied. A cluster's fault is in the report; only `signal` makes it reject. */
export async function detectDrift(request: DriftRequest): Promise<DriftReport> {
  const { renderer, snapshot, connection, digestKey, signal } = request;
  const renderBranch = () => renderer.render(request.entry, snapshot);
  const cluster = await Cluster.connect(connection, { signal }).catch(asFailure);
  if (cluster instanceof ReadFailure) {
    return unreadable(await renderBranch(), cluster);
  }
  const entry = await withCapabilities(request, cluster);
  const render = (applied: AppliedState) => renderer.render(entry, snapshot, applied);
  const sources = new VariableSources(cluster);
  const ownersNow = () =>
    new FluxOwners(cluster, sources, { entry, expandsCharts: renderer.expandsCharts });

  const liveOwners = ownersNow();
  const owners = await renderAsApplied(render, liveOwners, sources);
  const other = await otherFolder(owners, entry.path, renderBranch);
  if (other !== undefined) {
    const message = `The connection leads to a cluster that syncs "${other}", and not "${entry.path}". Name the right cluster, or correct the entry's path.`;
    return unreadable(await renderBranch(), new ReadFailure('wrong-cluster', message));
  }

  const comparable = owners.filter(isComparable);
  const expectations = comparable.flatMap(owner => expectationsOf(owner));
  const wanted = [
    ...expectations.flatMap(({ target, version }) => (target ? { ref: target, version } : [])),
    ...comparable.flatMap(({ live }) => live.inventory ?? []),
  ];
  const labels = new Set(comparable.map(({ live }) => live.applier.label));
  const state = await LiveState.read(cluster, wanted, [...labels]);
  const knownSecrets = async (more: readonly OwnerRender[] = []) =>
    new KnownSecrets(manifestsOf([...owners.map(it => it.render), ...more]), [
      ...state.labelled().map(({ live }) => live),
      ...(await sources.all()),
    ]);

  const secrets = await knownSecrets();
  const readings = { liveOwners, owners, expectations, state, secrets };
  const scan = new Scan(readings, await surveyOwners(readings), digestKey);
  const found = await scan.run();
  const finder = new FactFinder(sources);
  const { variableSource } = finder;
  const [report, merged] = await Promise.all([
    withoutMovedOwners(found, owners, ownersNow()),
    renderMerged(owners, render, { variableSource, tip: snapshot.revision }),
  ]);
  return {
    ...report,
    unapplied: findUnapplied(owners, merged, scan.behind),
    facts: await finder.factsOf([merged], await knownSecrets(merged.owners)),
  };
}
