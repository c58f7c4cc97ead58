import { join } from 'node:path';
import { run } from '../process/run';
import { applyInStages } from './applyInStages';
import { Artifact, Artifacts, SourceRef } from './Artifacts';
import { writeFluxStatus } from './fluxStatus';
import { InventoryEntry, inventoryEntry, prune } from './inventory';
import { Kubectl, KubernetesObject } from './Kubectl';
import { parseObjects } from './parseObjects';
import { Synced } from './Reconciliation';

/** As much of a Kustomization as the sandbox reads. */
export type Kustomization = KubernetesObject & {
  spec: { path?: string; prune: boolean; sourceRef: SourceRef };
  status?: { inventory?: { entries: InventoryEntry[] } };
};

/** Plays kustomize-controller for one Kustomization. */
export async function syncKustomization(
  kubectl: Kubectl,
  kustomization: Kustomization,
  artifacts: Artifacts,
): Promise<Synced> {
  const { metadata, spec, status } = kustomization;
  let artifact: Artifact | undefined;
  let built: string;
  try {
    artifact = await artifacts.of({ namespace: metadata.namespace!, ...spec.sourceRef });
    // Without --dry-run, flux takes the live spec and reads `substituteFrom` from the cluster.
    const flags = [
      `--namespace=${metadata.namespace}`,
      `--path=${join(artifact.folder, spec.path ?? '')}`,
    ];
    built = await run('flux', ['build', 'kustomization', metadata.name, ...flags], {
      cwd: artifact.folder,
      env: kubectl.env,
    });
  } catch (error) {
    const message = (error as Error).message
      .replace(/^flux failed: (✗ )?/, '')
      .replaceAll(`${artifact?.folder}/`, '');
    const outcome = { ready: false, reason: artifact ? 'BuildFailed' : 'ArtifactFailed', message };
    await writeFluxStatus(kubectl, kustomization, outcome, {
      lastAttemptedRevision: artifact?.revision,
    });
    return { state: 'failed', message, applied: [] };
  }

  const applied = await applyInStages(kubectl, parseObjects(built));
  const entries = applied.map(inventoryEntry);
  const previous = spec.prune ? (status?.inventory?.entries ?? []) : [];
  for (const stale of previous.filter(old => !entries.some(({ id }) => id === old.id))) {
    await prune(kubectl, stale, kustomization);
  }

  // A root applies itself, which may have moved its generation.
  const { id } = inventoryEntry(kustomization);
  const { revision, originRevision } = artifact;
  await writeFluxStatus(
    kubectl,
    applied.find(object => inventoryEntry(object).id === id) ?? kustomization,
    { ready: true, reason: 'ReconciliationSucceeded', message: `Applied revision: ${revision}` },
    {
      lastAppliedRevision: revision,
      lastAppliedOriginRevision: originRevision,
      lastAttemptedRevision: revision,
      inventory: { entries },
    },
  );
  return { state: 'ready', applied };
}
