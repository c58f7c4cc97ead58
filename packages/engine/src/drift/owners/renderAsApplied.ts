import { describeRef, objectKey } from '@plumbline/model';
import { AppliedVersion } from '../../render/AppliedState';
import { AppliedState } from '../../render/AppliedState';
import { ClusterRender, OwnerRender } from '../../render/types';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { Gap, isGap } from '../Gap';
import { VariableSources } from '../VariableSources';
import { AppliedOwner } from './AppliedOwner';
import { findAppliedSpecs } from './findAppliedSpecs';
import { LiveOwner, LiveOwners, Settled } from './LiveOwner';

type Choice = { version?: AppliedVersion; manifest?: TrackedObject };

/** Renders every owner with the spec and at the version that it applied. Parents come before their children. */
export async function renderAsApplied(
  render: (applied: AppliedState) => Promise<ClusterRender>,
  liveOwners: LiveOwners,
  sources: VariableSources,
): Promise<AppliedOwner[]> {
  const read = new Map<string, LiveOwner | Gap>();
  const liveOf = async ({ ref }: Pick<OwnerRender, 'ref'>) => {
    const live = read.get(objectKey(ref)) ?? (await liveOwners.readOwner(ref));
    read.set(objectKey(ref), live);
    return live;
  };

  const renderWith = async (choose: (key: string, live: LiveOwner) => Choice) => {
    const settled = new Map<string, Settled>();
    const cluster = await render({
      variableSource: ref => sources.read(ref),
      revisionOf: ref => liveOwners.revisionOf(ref),
      ofOwner: async ref => {
        const live = await liveOf({ ref });
        if (isGap(live)) {
          return undefined;
        }
        const { version = live.applied, manifest = live.manifest } = choose(objectKey(ref), live);
        return version && { ...version, manifest };
      },
      amend: async rendered => {
        const live = await liveOf(rendered);
        if (rendered.destination || isGap(live) || live.gap || !live.settle) {
          return rendered;
        }
        const result = await live.settle(rendered);
        settled.set(objectKey(rendered.ref), result);
        return result.render;
      },
    });

    const owners = new Map<string, AppliedOwner>();
    for (const rendered of cluster.owners) {
      const parent = rendered.parent && owners.get(objectKey(rendered.parent));
      // An owner that its parent applies to another cluster is not the one of that name here.
      const live = parent?.gap?.reason === 'remote-cluster' ? parent.gap : await liveOf(rendered);
      const key = objectKey(rendered.ref);
      owners.set(key, paired(rendered, live, settled.get(key)));
    }
    return owners;
  };

  const withSpecs = async (specs: ReadonlyMap<string, TrackedObject>) => {
    const owners = await renderWith(key => ({ manifest: specs.get(key) }));
    if (owners.values().some(({ live }) => live?.attempted)) {
      const later = await renderWith((key, { attempted: version }) =>
        version ? { version } : { manifest: specs.get(key) },
      );
      for (const [key, { render: rendered }] of later) {
        const owner = owners.get(key);
        if (owner?.live?.attempted && rendered.objects.length > 0) {
          owner.attempted = new Map(rendered.objects.map(it => [objectKey(it.ref), it]));
        }
      }
    }
    return owners;
  };

  const owners = await withSpecs(new Map());
  const sourceOf = (owner?: AppliedOwner) => owner && objectKey(owner.render.source);
  const specs = await findAppliedSpecs(owners, like =>
    renderWith((key, { applied }) =>
      sourceOf(owners.get(key)) === sourceOf(like)
        ? { version: { ...applied, ...like.live!.applied } }
        : {},
    ),
  );
  return [...(specs.size > 0 ? await withSpecs(specs) : owners).values()];
}

function paired(render: OwnerRender, live: LiveOwner | Gap, settled?: Settled): AppliedOwner {
  if (isGap(live)) {
    return { render, fidelity: 'exact', gap: live };
  }
  const failure = render.status === 'failed' ? gapOfRender(render) : undefined;
  const gap = settled?.gap ?? failure ?? live.gap ?? gapOfRender(render);
  return { fidelity: 'exact', ...settled, render, live, gap };
}

function gapOfRender({ status, ref, problems }: OwnerRender): Gap | undefined {
  if (status === 'external') {
    return { reason: 'external', detail: `${describeRef(ref)}: ${problems.at(-1)?.message}` };
  }
  const cause = problems.find(problem => problem.severity === 'error')?.message;
  return status === 'failed'
    ? { reason: 'not-rendered', detail: `Cannot render ${describeRef(ref)}: ${cause}` }
    : undefined;
}
