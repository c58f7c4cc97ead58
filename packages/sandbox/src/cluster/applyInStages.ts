import { waitFor } from '../process/waitFor';
import { Kubectl, KubernetesObject } from './Kubectl';

/** Applies as kustomize-controller does: first the namespaces and CRDs that the other objects need. */
export async function applyInStages(
  kubectl: Kubectl,
  objects: KubernetesObject[],
): Promise<KubernetesObject[]> {
  const apply = (stage: KubernetesObject[]) => kubectl.apply(stage, 'kustomize-controller');
  const namespaces = objects.filter(object => object.kind === 'Namespace');
  const definitions = objects.filter(object => object.kind === 'CustomResourceDefinition');
  const first = [...definitions, ...namespaces];

  const stored = await apply(first);
  if (definitions.length > 0) {
    const names = definitions.map(definition => `crd/${definition.metadata.name}`);
    // `kubectl wait` fails outright on a CRD that has no conditions yet.
    await waitFor('the CRDs', () => kubectl.run(['wait', '--for=condition=Established', ...names]));
  }
  return [...stored, ...(await apply(objects.filter(object => !first.includes(object))))];
}
