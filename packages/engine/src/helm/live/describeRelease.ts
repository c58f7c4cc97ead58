import { Cluster } from '../../cluster/Cluster';
import { Applier } from '../../drift/owners/Applier';
import { LiveOwner } from '../../drift/owners/LiveOwner';
import { commandLine } from '../../drift/undo/shell';
import { GIT_REPOSITORY, HELM_RELEASE } from '../../flux/kinds';
import { notApplied, remoteCluster } from '../../flux/live/gaps';
import { inventoryOf } from '../../flux/live/inventory';
import { labelledBy } from '../../flux/live/labelledBy';
import { bareMessageOf, holdersOf, stateOf } from '../../flux/live/LiveFluxObject';
import { LiveSources } from '../../flux/live/LiveSources';
import { commitIn } from '../../flux/live/revisions';
import { textAt } from '../../secrets/tracked';
import { controlsOf } from './controls';
import { asReleased, isKeptOnPurpose, isUntracked } from './helmMarks';
import { isWhole, latestOf } from './history';
import { LiveRelease, ReleaseSnapshot } from './LiveRelease';
import { readStoredRelease, StoredRelease } from './readStoredRelease';
import { settleRender, settleStored } from './settle';

/** What the description of a release may read. */
export type Reading = { cluster: Cluster; sources: LiveSources };

const HELM_CONTROLLER: Applier = {
  ...labelledBy(HELM_RELEASE),
  manager: 'helm-controller',
  isKeptOnPurpose,
  isUntracked,
};

/** A HelmRelease as a cluster holds it. */
export async function describeRelease(owner: LiveRelease, reading: Reading): Promise<LiveOwner> {
  const { name, namespace, generation } = owner.metadata;
  const latest = latestOf(owner);
  const unreleased = latest ? undefined : notApplied(owner);
  const reconcile = ['flux', 'reconcile', 'helmrelease', name, `--namespace=${namespace}`];
  // The inventory is written before the objects are.
  const inventory = isWhole(owner) ? inventoryOf(owner) : undefined;
  const commit = latest && (await commitOf(owner, latest, reading));
  let stored: Promise<StoredRelease | undefined> | undefined;
  return {
    applier: HELM_CONTROLLER,
    manifest: owner,
    status: { ...stateOf(owner), chartVersion: latest?.chartVersion },
    gap: owner.spec.kubeConfig ? remoteCluster(owner) : unreleased,
    applied: latest && {
      commit,
      released: { chartVersion: latest.chartVersion, ociDigest: latest.ociDigest },
    },
    inventory,
    progress: [generation, latest?.version, latest?.status, isWhole(owner)].join(' '),
    commands: {
      reconcile: commandLine(reconcile),
      force: owner.spec.suspend ? undefined : commandLine([...reconcile, '--force']),
    },
    settle: async render => {
      const record = await (stored ??= readStoredRelease(reading.cluster, owner, latest!));
      const rebuilt = settleRender(render, owner, commit);
      return record ? settleStored(rebuilt, owner, record) : rebuilt;
    },
    asApplied: object => asReleased(object, latest!, inventory),
    controlsOf: (declared, live) => controlsOf(owner, declared, live),
    // helm deletes as it upgrades, and never comes back for what is left.
    prunes: () => false,
    holders: holdersOf(owner, owner.spec.valuesFrom),
    hasOwnSecrets: true,
    bareMessage: bareMessageOf(owner),
  };
}

/** The commit of a chart that is read from Git, as far as its HelmChart or its version says. */
async function commitOf(owner: LiveRelease, { chartVersion }: ReleaseSnapshot, reading: Reading) {
  const { chart, chartRef } = owner.spec;
  const source = chart?.spec.sourceRef;
  if (source?.kind !== GIT_REPOSITORY.kind && chartRef?.kind !== 'HelmChart') {
    return undefined;
  }
  const name = `${owner.metadata.namespace}-${owner.metadata.name}`;
  const made = { kind: 'HelmChart', name, namespace: source?.namespace };
  const helmChart = await reading.sources.namedBy(owner, chartRef ?? made);
  if ((source?.kind ?? textAt(helmChart, 'spec', 'sourceRef', 'kind')) !== GIT_REPOSITORY.kind) {
    return undefined;
  }
  return textAt(helmChart, 'status', 'artifact', 'revision') === chartVersion
    ? commitIn(textAt(helmChart, 'status', 'observedSourceArtifactRevision'), true)
    : /\+([0-9a-f]{12})(?:\.\d+)?$/.exec(chartVersion)?.[1];
}
