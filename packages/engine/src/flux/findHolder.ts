import { ObjectRef } from '@plumbline/model';
import { Declaration } from '../render/Declaration';
import { markSecrets } from '../secrets/markSecrets';
import { opaqueParts } from '../secrets/tracked';
import { ClusterContext } from './ClusterContext';

/** A ConfigMap or Secret that feeds variables or values. What the repository renders comes first. Then the cluster. */
export async function findHolder(
  ref: ObjectRef,
  { declarations, applied }: ClusterContext,
): Promise<Declaration | 'absent' | 'unreadable'> {
  const rendered = declarations.find(ref);
  if (rendered && opaqueParts(rendered.manifest).every(part => part.unknown === undefined)) {
    return rendered;
  }
  const live = (await applied?.variableSource(ref)) ?? 'unreadable';
  if (typeof live === 'string') {
    return rendered ?? live;
  }
  // What SOPS encrypted in Git stays a secret when it is read from the cluster, in a ConfigMap too.
  const wasSecret = opaqueParts(rendered?.manifest ?? {}).some(part => part.secret);
  const manifest = markSecrets(
    live,
    wasSecret ? Object.keys(live.data ?? {}).map(key => ['data', key]) : [],
  );
  return { ref, manifest, originOf: path => rendered?.originOf(path) };
}
