import { Artifacts } from '../Artifacts';
import { writeFluxStatus } from '../fluxStatus';
import { Kubectl } from '../Kubectl';
import { parseObjects } from '../parseObjects';
import { Synced } from '../Reconciliation';
import { asHelmController, Helm } from './asHelmController';
import { Chart, fetchChart } from './fetchChart';
import { HelmRelease, originLabels } from './HelmRelease';
import { postRendererFlag, valuesFlags } from './releaseFlags';
import {
  digestOf,
  inventoryOf,
  observedDigests,
  snapshotOf,
  storedReleases,
} from './releaseStatus';

type Work = { kubectl: Kubectl; helm: Helm; folder: string; storage: string };

const messageOf = (error: Error) => error.message.replace(/^helm failed: (Error: )?/, '');

/** Plays helm-controller for one HelmRelease. It leaves alone one that would reach beyond the sandbox. */
export async function syncRelease(
  kubectl: Kubectl,
  release: HelmRelease,
  artifacts: Artifacts,
): Promise<Synced | undefined> {
  const { namespace = '' } = release.metadata;
  const { targetNamespace: target = namespace, storageNamespace: storage = namespace } =
    release.spec;
  if (release.spec.kubeConfig) {
    return undefined;
  }
  const folder = artifacts.newFolder();
  return asHelmController(kubectl, folder, { target, storage }, async helm => {
    try {
      const chart = await fetchChart(release, { kubectl, artifacts, helm });
      return chart && (await install(release, chart, { kubectl, helm, folder, storage }));
    } catch (error) {
      const message = messageOf(error as Error);
      const outcome = { ready: false, reason: 'ArtifactFailed', message };
      await writeFluxStatus(kubectl, release, outcome, {});
      return { state: 'failed', message, applied: [] };
    }
  });
}

async function install(release: HelmRelease, chart: Chart, work: Work): Promise<Synced> {
  const { kubectl, helm, folder, storage } = work;
  const { metadata, spec, status: { history = [] } = {} } = release;
  const name = spec.releaseName ?? [spec.targetNamespace, metadata.name].filter(Boolean).join('-');
  const values = await valuesFlags(kubectl, release, folder);
  const observed = observedDigests(release);
  const inputs = digestOf(JSON.stringify([chart.version, values.inputs, observed])).slice(-40);
  const [before] = await storedReleases(kubectl, storage, name);
  const action = before ? 'upgrade' : 'install';
  const { crds, remediation } = spec[action] ?? {};
  const definitions = parseObjects(await helm('show', 'crds', chart.folder));

  let failure: string | undefined;
  // As Flux does, it leaves a release be, drift and all, until its chart or its values change.
  if (before?.info.status !== 'deployed' || before.labels.inputs !== inputs) {
    const labelled = definitions.map(({ metadata: own, ...rest }) => ({
      ...rest,
      metadata: { ...own, labels: { ...own.labels, ...originLabels(release) } },
    }));
    await kubectl.apply(crds === 'Skip' ? [] : labelled, 'helm-controller');
    failure = await helm(
      ...['upgrade', '--install', name, chart.folder, '--skip-crds', '--reset-values'],
      ...[`--labels=inputs=${inputs}`, postRendererFlag(release, folder), ...values.flags],
      ...(spec.install?.serverSideApply === false
        ? ['--server-side=false']
        : ['--force-conflicts']),
      ...(spec.install?.createNamespace ? ['--create-namespace'] : []),
      // No Pod ever runs here, so a hook's Job would never end.
      '--timeout=5s',
    ).then(() => undefined, messageOf);
  }
  const released = await storedReleases(kubectl, storage, name);
  const [attempt] = released;
  const hasFailed = attempt?.info.status === 'failed';
  const rollsBack =
    before && hasFailed && (remediation?.remediateLastFailure ?? remediation?.retries);
  if (rollsBack) {
    await helm('rollback', name, String(before.version));
  }

  const stored = rollsBack ? await storedReleases(kubectl, storage, name) : released;
  const recent = stored.filter(it => it.version >= (before?.version ?? 0));
  const snapshots = await Promise.all(
    recent.map(async it => {
      const source = it.version > attempt.version ? before.version : it.version;
      const known = history.find(({ version }) => version === source);
      return { ...(await snapshotOf(it, helm)), ociDigest: (known ?? chart).ociDigest };
    }),
  );
  const older = history.filter(({ version }) => !recent.some(it => it.version === version));
  const inventory = recent[0] && (await inventoryOf(kubectl, recent[0], definitions));
  const done = rollsBack ? 'rollback' : action;
  const message = failure
    ? `Helm ${action} failed for release ${name}: ${failure}`
    : `Helm ${done} succeeded for release ${name}.v${attempt.version}`;
  const reason = `${done[0].toUpperCase()}${done.slice(1)}${failure && !rollsBack ? 'Failed' : 'Succeeded'}`;
  await writeFluxStatus(
    kubectl,
    release,
    { ready: !failure, reason, message },
    {
      ...observed,
      history: [...snapshots, ...older].slice(0, 5),
      inventory: inventory && { entries: inventory.entries },
      storageNamespace: storage,
      lastAttemptedGeneration: metadata.generation,
      lastAttemptedReleaseAction: action,
      lastAttemptedRevision: chart.version,
      lastAttemptedRevisionDigest: chart.ociDigest,
      lastAttemptedConfigDigest: snapshots.find(it => it.version === attempt.version)?.configDigest,
    },
    rollsBack ? { type: 'Remediated', status: 'True' } : { type: 'Released' },
  );
  const applied = inventory?.owners ?? [];
  return failure ? { state: 'failed', message, applied } : { state: 'ready', applied };
}
