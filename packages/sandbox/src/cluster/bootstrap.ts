import { applyInStages } from './applyInStages';
import { Kubectl, KubernetesObject } from './Kubectl';

const metadata = { name: 'flux-system', namespace: 'flux-system' };

/** Gives the cluster's root Kustomization. As `flux bootstrap` does, makes it and its source if there is none. */
export async function bootstrap(
  kubectl: Kubectl,
  source: { url: string; branch: string; entry: string },
): Promise<KubernetesObject> {
  const existing = await kubectl.find('kustomization', metadata);
  if (existing) {
    return existing;
  }
  const [root] = await applyInStages(kubectl, [
    {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata,
      spec: {
        interval: '10m',
        path: `./${source.entry}`,
        prune: true,
        sourceRef: { kind: 'GitRepository', name: 'flux-system' },
      },
    },
    {
      apiVersion: 'source.toolkit.fluxcd.io/v1',
      kind: 'GitRepository',
      metadata,
      spec: { interval: '1m', url: source.url, ref: { branch: source.branch } },
    },
  ]);
  return root;
}
