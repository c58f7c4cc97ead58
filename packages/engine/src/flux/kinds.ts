import { ObjectRef } from '@plumbline/model';

/** A kind of object, in any API version. */
export type Kind = Pick<ObjectRef, 'group' | 'kind'>;

export const KUSTOMIZATION: Kind = { group: 'kustomize.toolkit.fluxcd.io', kind: 'Kustomization' };
export const GIT_REPOSITORY: Kind = { group: 'source.toolkit.fluxcd.io', kind: 'GitRepository' };
export const OCI_REPOSITORY: Kind = { group: 'source.toolkit.fluxcd.io', kind: 'OCIRepository' };
export const HELM_REPOSITORY: Kind = { group: 'source.toolkit.fluxcd.io', kind: 'HelmRepository' };
export const HELM_RELEASE: Kind = { group: 'helm.toolkit.fluxcd.io', kind: 'HelmRelease' };
export const ARTIFACT_GENERATOR: Kind = {
  group: 'source.extensions.fluxcd.io',
  kind: 'ArtifactGenerator',
};

/** Whether an object is of a kind, in any API version. */
export function isKind(ref: Kind, { group, kind }: Kind): boolean {
  return ref.kind === kind && ref.group === group;
}
