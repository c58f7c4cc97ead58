import { describeRef, DiffResult, objectKey, Problem, resultOf } from '@plumbline/model';
import { diffCluster } from '../diff/diffCluster';
import { AppliedState } from '../render/AppliedState';
import { ClusterRender, OwnerRender } from '../render/types';
import { AppliedOwner } from './owners/AppliedOwner';
import { Scan } from './Scan';

/** The branch, with what only the cluster knows. */
export function renderMerged(
  [root]: readonly AppliedOwner[],
  render: (applied: AppliedState) => Promise<ClusterRender>,
  { variableSource, tip }: Pick<AppliedState, 'variableSource'> & { tip?: string },
): Promise<ClusterRender> {
  return render({
    variableSource,
    // Git does not hold an assumed root, so only the cluster knows what it patches and substitutes.
    ofOwner: async ref =>
      tip && root.live && !root.render.origin && objectKey(ref) === objectKey(root.render.ref)
        ? { manifest: root.live.manifest, commit: tip }
        : undefined,
  });
}

/** What the branch declares and the cluster's owners have not applied: what reconciling, or resuming, changes. */
export function findUnapplied(
  owners: readonly AppliedOwner[],
  merged: ClusterRender,
  behind: Scan['behind'],
): DiffResult {
  const applied = { entry: merged.entry, owners: owners.map(it => asApplied(it, behind)) };
  const { changes, problems } = diffCluster(applied, merged);
  return { ...resultOf([...problems, ...owners.flatMap(doubtAbout)]), changes };
}

/** An owner that has never applied anything has all its objects to come. */
function asApplied({ render, gap, asRendered }: AppliedOwner, behind: Scan['behind']): OwnerRender {
  if (gap?.reason === 'not-applied') {
    return { ...render, objects: [] };
  }
  if (asRendered) {
    return { ...render, objects: asRendered };
  }
  // The diff skips an owner whose two sides share one array.
  return render.objects.some(it => behind.has(it))
    ? { ...render, objects: render.objects.flatMap(it => behind.get(it) ?? it) }
    : render;
}

/** Without a commit of its own an owner is rendered from the branch, and would seem to be up to date. */
function doubtAbout({ render, live, gap, unfinished }: AppliedOwner): Problem[] {
  const isKnown =
    !gap || gap.reason === 'not-applied' || (live?.applied && gap.reason !== 'unknown-release');
  const cause = isKnown ? unfinished : gap.detail;
  if (!cause || render.status === 'external') {
    return [];
  }
  return [
    {
      code: 'unapplied-unknown',
      severity: 'error',
      message: `What ${describeRef(render.ref)} has yet to apply is not known. ${cause}`,
      owner: render.ref,
    },
  ];
}
