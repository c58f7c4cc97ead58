import { OwnerSummary } from '@plumbline/backstage-plugin-common';
import { Translate } from '../translation';
import { isKustomization, shortRevision } from './names';
import { describeRender } from './renders';
import { because, listOf, Statement } from './statement';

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
