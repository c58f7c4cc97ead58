import { Workspace } from '../process/Workspace';
import { Artifacts } from './Artifacts';
import { bootstrap } from './bootstrap';
import { HelmRelease } from './helm/HelmRelease';
import { syncRelease } from './helm/syncRelease';
import { inventoryEntry } from './inventory';
import { Kubectl, KubernetesObject } from './Kubectl';
import { Reconciliation, Synced } from './Reconciliation';
import { Kustomization, syncKustomization } from './syncKustomization';

/** What to reconcile. */
export type ReconcileOptions = {
  /** A local repository, such as a `TestRepository`. Only what is committed counts. */
  repository: { path: string };
  /** The root Kustomization's path, such as `clusters/prod`. */
  entry: string;
  /** What the root's source reads, `main` by default. Every other GitRepository follows its own ref. */
  branch?: string;
  /** The address in the root's GitRepository, unless the entry renders its own. */
  url?: string;
  /** Local repositories by the address that a GitRepository gives. Any other address is `repository`. */
  others?: Record<string, { path: string }>;
};

type Owner = (Kustomization | HelmRelease) & {
  spec: { suspend?: boolean; dependsOn?: { name: string; namespace?: string }[] };
};

/** Plays Flux's controllers once, from the root Kustomization down. */
export async function reconcile(
  kubectl: Kubectl,
  options: ReconcileOptions,
): Promise<Reconciliation[]> {
  const { repository, entry, others = {} } = options;
  const { branch = 'main', url = 'https://git.example.com/fleet' } = options;
  const workspace = new Workspace('checkout');
  const artifacts = new Artifacts(kubectl, workspace.path, { repository, branch, others });
  const sync = async (owner: Owner): Promise<Synced | undefined> => {
    if (owner.spec.suspend) {
      return { state: 'suspended', applied: [] };
    }
    return owner.kind === 'HelmRelease'
      ? syncRelease(kubectl, owner as HelmRelease, artifacts)
      : syncKustomization(kubectl, owner as Kustomization, artifacts);
  };

  try {
    const results: Reconciliation[] = [];
    const seen = new Set<string>();
    const queue = [(await bootstrap(kubectl, { url, branch, entry })) as Owner];
    while (queue.length > 0) {
      const next = queue.findIndex(candidate => !waitsForAny(candidate, queue));
      const [owner] = queue.splice(Math.max(next, 0), 1);
      const { id } = inventoryEntry(owner);
      const synced = seen.has(id) ? undefined : await sync(owner);
      seen.add(id);
      if (synced) {
        const { applied, ...result } = synced;
        const { namespace = '', name } = owner.metadata;
        results.push({ kind: owner.kind, namespace, name, ...result });
        queue.push(...applied.filter(isOwner));
      }
    }
    return results;
  } finally {
    await workspace.close();
  }
}

function isOwner(object: KubernetesObject): object is Owner {
  return /^(kustomize|helm)\.toolkit\.fluxcd\.io\//.test(object.apiVersion);
}

/** A release waits for every Kustomization, since one of them may bring its chart's source or its values. */
function waitsForAny({ kind, metadata, spec }: Owner, others: Owner[]): boolean {
  return (
    (kind === 'HelmRelease' && others.some(other => other.kind !== kind)) ||
    (spec.dependsOn ?? []).some(({ name, namespace = metadata.namespace }) =>
      others.some(
        it => it.kind === kind && it.metadata.name === name && it.metadata.namespace === namespace,
      ),
    )
  );
}
