import { describeRef } from '@plumbline/model';
import { Gap } from '../../drift/Gap';
import { LiveFluxObject, statusCommand } from './LiveFluxObject';

/** An owner's name in a sentence. */
export function named({ kind, metadata: { name, namespace = '' } }: LiveFluxObject): string {
  return describeRef({ kind: String(kind), namespace, name });
}

/** For an owner with `spec.kubeConfig`. */
export function remoteCluster(owner: LiveFluxObject): Gap {
  return {
    reason: 'remote-cluster',
    detail: `${named(owner)} applies through a kubeconfig of its own, so its objects are in another cluster.`,
  };
}

/** For an owner before its first apply. */
export function notApplied(owner: LiveFluxObject): Gap {
  return {
    reason: 'not-applied',
    detail: `${named(owner)} has applied nothing yet. Ask why with: ${statusCommand(owner)}`,
  };
}
