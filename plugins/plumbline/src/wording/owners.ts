import { OwnerSummary } from '@plumbline/backstage-plugin-common';
import { Problem } from '@plumbline/model';
import { Translate } from '../translation';
import { isKustomization, nameOwner, shortRevision } from './names';
import {
  because,
  describeProblem,
  distinct,
  isNotAtHand,
  listOf,
  Statement,
  unknown,
} from './statement';

/** `2 Kustomizations and 1 HelmRelease`, from counts by kind. */
export function countOwners(t: Translate, byKind: [kind: string, count: number][]): string {
  return listOf(
    t,
    byKind.map(([kind, count]) => t('common.owner.ofKind', { kind, count })),
  );
}

/** Whether Git or the cluster has an owner suspended. */
export function isSuspended(owner: OwnerSummary): boolean {
  return owner.suspended || owner.live?.state === 'suspended';
}

/** Flux names the revision in its message. Without one, it may only be reconciling a new spec. */
function describeApplying(t: Translate, { live }: OwnerSummary): string {
  const revision = live?.message?.match(/\brevision (\S*[\da-f]{40})/)?.[1];
  return revision
    ? t('common.flux.applyingRevision', { revision: shortRevision(revision) })
    : t('common.flux.reconciling');
}

/** What Flux says of an owner, in a word. Nothing where no cluster has told. */
export function fluxState(t: Translate, owner: OwnerSummary): Statement | undefined {
  if (isSuspended(owner)) {
    return { tone: 'warning', text: t('common.flux.suspended') };
  }
  switch (owner.live?.state) {
    case 'ready':
      return { tone: 'plain', text: t('common.flux.ready') };
    case 'reconciling':
      return { tone: 'plain', text: describeApplying(t, owner) };
    case 'failing':
      return { tone: 'danger', text: t('common.flux.notReady') };
    default:
      return undefined;
  }
}

/** How far Flux is behind. A drift scan counts that, so its zero holds only until the branch is seen to move. */
export function commitsBehind({ live, source }: OwnerSummary): number | undefined {
  const hasMoved = source !== undefined && !live?.appliedRevision?.endsWith(source.revision);
  return live?.commitsBehind === 0 && hasMoved ? undefined : live?.commitsBehind;
}

/** Whether Flux has applied an owner's last commit or, of a release, its chart. A ResourceSet has neither. */
export function hasCaughtUp(owner: OwnerSummary): boolean {
  const { ref, chart, live } = owner;
  return isKustomization(ref)
    ? commitsBehind(owner) === 0
    : !chart || (!releasedOther(owner) && live?.chartVersion !== undefined);
}

/** The version of a chart that is released, when Git selects another. Flux appends a digest or a commit to some. */
export function releasedOther({ chart, live }: OwnerSummary): string | undefined {
  const [wanted, released] = [chart?.version, live?.chartVersion].map(it => it?.split('+')[0]);
  return wanted && released !== wanted ? released : undefined;
}

/**
 * `Applied 3f2a1c9, 1 commit behind main`, of the owner that is furthest behind. "Up to date" is said only when it
 * is known of them all.
 */
export function describeApplied(t: Translate, owners: OwnerSummary[]): string | undefined {
  const lagOf = (owner: OwnerSummary) => commitsBehind(owner) ?? 0.5;
  const [last] = owners
    .filter(({ live }) => live?.appliedRevision)
    .sort((a, b) => lagOf(b) - lagOf(a));
  if (!last?.live?.appliedRevision) {
    return undefined;
  }
  const revision = shortRevision(last.live.appliedRevision);
  const branch = last.source?.branch ?? t('common.flux.unnamedBranch');
  if (last.live.commitsBehind) {
    return t('common.flux.behind', { revision, branch, count: last.live.commitsBehind });
  }
  return owners.every(hasCaughtUp)
    ? t('common.flux.upToDate', { revision, branch })
    : t('common.flux.applied', { revision });
}

/**
 * `shop/cart does not render`, for a cause that repeats why one of these owners failed. A page tells that in full
 * once, with the owner. Any other cause stays as it is.
 */
export function briefCause(t: Translate, cause: string, owners: OwnerSummary[]): string {
  const failed = owners.find(
    ({ status, problems }) =>
      status === 'failed' &&
      problems.some(p => p.severity === 'error' && cause.includes(p.message.replace(/\.$/, ''))),
  );
  return failed ? t('common.owner.doesNotRender', { name: nameOwner(failed.ref) }) : cause;
}

/** What a diff lacks for want of charts. */
export function describeLackingCharts(t: Translate, problems: Problem[]): Statement[] {
  const lacking = problems.filter(it => it.owner?.kind === 'HelmRelease' && isNotAtHand(it));
  return distinct(
    lacking.map(({ message }) =>
      unknown(t('common.owner.chartNotExpanded', { cause: message.replace(/\.$/, '') })),
    ),
  );
}

/** What is amiss with an owner in Git. */
export function describeRender(t: Translate, { ref, status, problems }: OwnerSummary): Statement[] {
  const name = nameOwner(ref);
  if (status === 'external') {
    const cause = problems[0] ? describeProblem(problems[0]) : t('common.owner.noSource');
    const text =
      ref.kind === 'HelmRelease'
        ? t('common.owner.chartNotExpanded', { cause: cause.replace(/\.$/, '') })
        : because(t('common.owner.notRendered', { name }), cause);
    return [{ tone: 'unknown', text }];
  }
  const [error] = problems.filter(problem => problem.severity === 'error').map(describeProblem);
  if (status === 'failed') {
    return [{ tone: 'danger', text: because(t('common.owner.cannotRender', { name }), error) }];
  }
  return error
    ? [{ tone: 'danger', text: because(t('common.owner.cannotFullyRender', { name }), error) }]
    : [];
}

/** What is amiss with an owner in the cluster. These words do not name it. */
export function describeLive(t: Translate, owner: OwnerSummary): Statement[] {
  const { live } = owner;
  if (isSuspended(owner)) {
    return [{ tone: 'warning', text: t('common.flux.whileSuspended') }];
  }
  if (live?.state === 'failing') {
    return [{ tone: 'danger', text: because(t('common.flux.notReady'), live.message) }];
  }
  if (live?.state === 'reconciling' && live.message) {
    const message = live.message.replace(/\S*[\da-f]{40,}/g, shortRevision);
    return [{ tone: 'plain', text: because(message) }];
  }
  return [];
}

/** All that is amiss with an owner, in Git or in the cluster. */
export function describeOwner(t: Translate, owner: OwnerSummary): Statement[] {
  return [...describeRender(t, owner), ...describeLive(t, owner)];
}
