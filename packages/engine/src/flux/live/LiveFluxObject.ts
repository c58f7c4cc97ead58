import { ObjectRef } from '@plumbline/model';
import { LiveOwnerStatus } from '../../drift/types';
import { LiveObject } from '../../cluster/types';

/** What the owners of every kind have in common, in a cluster. The API server has validated it. */
export type LiveFluxObject = LiveObject & {
  spec?: { suspend?: boolean };
  status?: {
    observedGeneration?: number;
    conditions?: {
      type: string;
      status: string;
      reason?: string;
      message?: string;
      observedGeneration?: number;
    }[];
    inventory?: { entries?: { id: string; v: string }[] };
  };
};

/** One of an owner's conditions. */
export function condition({ status }: LiveFluxObject, type: string) {
  return status?.conditions?.find(candidate => candidate.type === type);
}

/** An owner's state in our words, with Flux's message where it is not ready. */
export function stateOf(owner: LiveFluxObject): Pick<LiveOwnerStatus, 'state' | 'message'> {
  const ready = condition(owner, 'Ready');
  if (owner.spec?.suspend) {
    return { state: 'suspended' };
  }
  if (ready?.status === 'False') {
    return { state: 'failing', message: ready.message };
  }
  if (ready?.status !== 'True') {
    return { state: 'reconciling', message: (condition(owner, 'Reconciling') ?? ready)?.message };
  }
  // A ResourceSet has it on its conditions alone.
  return (owner.status?.observedGeneration ?? ready.observedGeneration) ===
    owner.metadata.generation
    ? { state: 'ready' }
    : { state: 'reconciling', message: 'Its spec has changed since it was last applied' };
}

/** Failures whose messages say nothing of what is built. */
const BEFORE_BUILD = new Set([
  'DependencyNotReady',
  'SourceNotReady',
  'ArtifactFailed',
  'AccessDenied',
]);

/** The command with which a person reads an owner's status. */
export function statusCommand({ kind, metadata: { name, namespace } }: LiveFluxObject): string {
  const program = kind === 'ResourceSet' ? 'kubectl' : 'flux';
  return `${program} get ${String(kind).toLowerCase()} ${name} -n ${namespace}`;
}

/** Its message or, where that may quote what it built, only the reason. */
export function bareMessageOf(owner: LiveFluxObject): string | undefined {
  const { state, message } = stateOf(owner);
  const { reason = 'Failed' } = condition(owner, 'Ready') ?? {};
  return state === 'failing' && !BEFORE_BUILD.has(reason)
    ? `${reason}. The rest may quote a secret; read it with: ${statusCommand(owner)}`
    : message;
}

/** The ConfigMaps and Secrets that an owner names. */
export function holdersOf(
  { metadata: { namespace = '' } }: LiveFluxObject,
  references: readonly { kind: string; name: string }[] = [],
): ObjectRef[] {
  return references.map(({ kind, name }) => ({ group: '', kind, namespace, name }));
}
