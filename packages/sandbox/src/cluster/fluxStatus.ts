import { createHash } from 'node:crypto';
import { Kubectl, KubernetesObject } from './Kubectl';

/** What a controller says of an object's last reconciliation. */
type Outcome = { ready: boolean; reason: string; message: string };

const CONTROLLERS: Record<string, string> = {
  Kustomization: 'kustomize-controller',
  HelmRelease: 'helm-controller',
};

/** Leaves on a Flux object what its controller would: a finalizer, a Ready condition and `status`. */
export async function writeFluxStatus(
  kubectl: Kubectl,
  object: KubernetesObject,
  { ready, reason, message }: Outcome,
  status: object,
  /** The type of a second condition, and how it differs from Ready. */
  also?: { type: string; status?: string },
): Promise<void> {
  const { name, namespace, generation: observedGeneration } = object.metadata;
  const manager = CONTROLLERS[object.kind] ?? 'source-controller';
  const patch = (body: object, ...flags: string[]) =>
    kubectl.run([
      'patch',
      `${object.kind}.${object.apiVersion.split('/')[0]}`,
      name,
      `--namespace=${namespace}`,
      '--type=merge',
      `--field-manager=${manager}`,
      `--patch=${JSON.stringify(body)}`,
      ...flags,
    ]);

  const condition = {
    type: 'Ready',
    status: ready ? 'True' : 'False',
    reason,
    message,
    observedGeneration,
    lastTransitionTime: new Date().toISOString(),
  };
  const conditions = also ? [condition, { ...condition, ...also }] : [condition];
  await Promise.all([
    object.metadata.finalizers ?? patch({ metadata: { finalizers: ['finalizers.fluxcd.io'] } }),
    patch({ status: { ...status, observedGeneration, conditions } }, '--subresource=status'),
  ]);
}

/** Leaves on a source what source-controller would once it has stored an artifact. */
export function markSourceReady(
  kubectl: Kubectl,
  source: KubernetesObject,
  revision: string,
  status: object = {},
): Promise<void> {
  const artifact = {
    revision,
    digest: `sha256:${createHash('sha256').update(revision).digest('hex')}`,
    lastUpdateTime: new Date().toISOString(),
    path: 'artifact.tar.gz',
    url: 'http://source-controller.invalid/artifact.tar.gz',
  };
  const message = `stored artifact for revision '${revision}'`;
  const outcome = { ready: true, reason: 'Succeeded', message };
  return writeFluxStatus(kubectl, source, outcome, { ...status, artifact });
}
