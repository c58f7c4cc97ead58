import { lastWritten } from '../../cluster/managedFields';
import { Gap } from '../../drift/Gap';
import { named, notApplied, remoteCluster } from './gaps';
import { condition } from './LiveFluxObject';
import { HistoryEntry, LiveKustomization } from './LiveKustomization';
import { commitIn, digestIn } from './revisions';

/** Failures that come after the apply. Flux has then not yet moved `lastAppliedRevision`. */
const AFTER_APPLY = new Set(['HealthCheckFailed', 'HealthCheckCanceled', 'PruneFailed']);
/** Failures that come before it. */
const BEFORE_APPLY = new Set(['BuildFailed']);

const hasFailed = (entry: HistoryEntry) => entry.lastReconciledStatus === 'ReconciliationFailed';

type Versions = { applied?: string; attempted?: string };

/** The commits behind what a Kustomization applied, and behind what it may have applied in part. */
export function commitsOf(owner: LiveKustomization): Versions {
  return versionsOf(owner, (revision, origin) =>
    owner.spec.sourceRef.kind === 'GitRepository'
      ? commitIn(revision, true)
      : (commitIn(origin, true) ?? commitIn(revision, false)),
  );
}

/** The same as digests, where its source is an OCI artifact. */
export function digestsOf(owner: LiveKustomization): Versions {
  return owner.spec.sourceRef.kind === 'OCIRepository' ? versionsOf(owner, digestIn) : {};
}

function versionsOf(
  owner: LiveKustomization,
  commitOf: (revision?: string, origin?: string) => string | undefined,
): Versions {
  const { status = {} } = owner;
  const applied = commitOf(status.lastAppliedRevision, status.lastAppliedOriginRevision);
  const { lastAttemptedRevision = status.lastAppliedRevision } = status;
  if (lastAttemptedRevision === status.lastAppliedRevision) {
    return { applied };
  }

  const record = status.history?.find(entry => entry.metadata?.revision === lastAttemptedRevision);
  const attempted = commitOf(lastAttemptedRevision, record?.metadata?.originRevision);
  const { reason = '' } = condition(owner, 'Ready') ?? {};
  const isApplied =
    AFTER_APPLY.has(reason) ||
    AFTER_APPLY.has(record?.lastReconciledStatus ?? '') ||
    condition(owner, 'Reconciling')?.message?.startsWith('Running health checks');
  if (isApplied) {
    return { applied: attempted };
  }
  // The attempt may follow a commit that was applied and never became healthy, or one that was applied in part.
  const commitAt = ({ metadata }: HistoryEntry) =>
    commitOf(metadata?.revision, metadata?.originRevision);
  const history = status.history ?? [];
  const lastWhole = history.find(
    it => !hasFailed(it) || it.metadata?.revision === status.lastAppliedRevision,
  );
  const isUnhealthy = lastWhole && AFTER_APPLY.has(lastWhole.lastReconciledStatus);
  const lastPartial = history[0] && history[0] !== lastWhole ? commitAt(history[0]) : undefined;
  return {
    applied: isUnhealthy ? commitAt(lastWhole) : applied,
    attempted: BEFORE_APPLY.has(reason) ? lastPartial : attempted,
  };
}

/** Whether its next reconciliation is expected to get as far as applying. */
export function isApplying(owner: LiveKustomization): boolean {
  const ready = condition(owner, 'Ready');
  return !owner.spec.suspend && (ready?.status !== 'False' || AFTER_APPLY.has(ready.reason ?? ''));
}

/** When it last applied, in milliseconds. Before Flux kept a history, the last write of its status says. */
export function lastApplyTime(owner: LiveKustomization): number | undefined {
  const record = owner.status?.history?.find(entry => !hasFailed(entry));
  return record ? Date.parse(record.lastReconciled) : lastWritten(owner, 'status');
}

/** Why a Kustomization's objects cannot be compared with the cluster that holds it. */
export function gapIn(owner: LiveKustomization): Gap | undefined {
  const { spec, status } = owner;
  if (spec.kubeConfig) {
    return remoteCluster(owner);
  }
  if (commitsOf(owner).applied || digestsOf(owner).applied) {
    return undefined;
  }
  if (!status?.lastAppliedRevision && !status?.inventory) {
    return notApplied(owner);
  }
  const fix =
    spec.sourceRef.kind === 'ExternalArtifact'
      ? 'Set originRevision on the artifact in its ArtifactGenerator.'
      : 'Its source must record the commit that it was made from.';
  return {
    reason: 'unknown-revision',
    detail: `${named(owner)} does not say which commit it applied. ${fix}`,
  };
}
