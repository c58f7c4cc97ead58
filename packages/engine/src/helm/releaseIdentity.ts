import { hash } from 'node:crypto';
import { RenderedObject } from '../render/types';
import { textAt } from '../secrets/tracked';

const LONGEST_NAME = 53;

/** What helm calls the release of a HelmRelease, where it installs it, and where it keeps its record. */
export function releaseIdentity({ ref, manifest }: Pick<RenderedObject, 'ref' | 'manifest'>) {
  const spec = (field: string) => textAt(manifest, 'spec', field);
  const target = spec('targetNamespace');
  const name = spec('releaseName') || (target ? `${target}-${ref.name}` : ref.name);
  return {
    name:
      name.length > LONGEST_NAME
        ? `${name.slice(0, 40)}-${hash('sha256', name).slice(0, 12)}`
        : name,
    namespace: target || ref.namespace,
    storageNamespace: spec('storageNamespace') || ref.namespace,
  };
}
