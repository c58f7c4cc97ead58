import { isSameObject, objectKey } from '@plumbline/model';
import { AppliedVersion } from '../../render/AppliedState';
import { RenderedObject } from '../../render/types';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { AppliedOwner } from './AppliedOwner';

type Owners = ReadonlyMap<string, AppliedOwner>;

/** The cluster, had every owner with this one's source applied what this one did. */
type RenderAt = (like: AppliedOwner) => Promise<Owners>;

const idOf = (version?: AppliedVersion) => version?.commit ?? version?.digest;

/**
 * A parent goes on updating the spec of an owner that is suspended, waiting or failing, so the live spec may be one
 * that was never applied. Gives, by key, the manifests of those owners as they were at their own commits.
 */
export async function findAppliedSpecs(
  owners: Owners,
  renderAt: RenderAt,
): Promise<Map<string, TrackedObject>> {
  const manifests = new Map<string, TrackedObject>();
  const renders = new Map<string, Owners | false>();
  for (const [key, owner] of owners) {
    const { render, live } = owner;
    const parent = render.parent && owners.get(objectKey(render.parent));
    const own = live?.withoutEdit && idOf(live.applied);
    const later = idOf(parent?.live?.attempted ?? parent?.live?.applied);
    const source = objectKey(render.source);
    // With a source of its own, its commit does not say when it last applied.
    if (!own || !later || own === later || source !== objectKey(parent!.render.source)) {
      continue;
    }
    const step = [source, own, later].join(' ');
    if (!renders.has(step)) {
      renders.set(step, (await precedes(own, later, parent!)) && (await renderAt(owner)));
    }
    const isItself = ({ ref }: RenderedObject) => isSameObject(ref, render.ref);
    const past = renders.get(step);
    const pastParent = past && past.get(objectKey(render.parent!))?.render;
    const before = pastParent && pastParent.objects.find(isItself);
    const after = parent!.attempted?.get(key) ?? parent!.render.objects.find(isItself);
    const manifest = before && after && live.withoutEdit?.(before.manifest, after.manifest);
    if (manifest) {
      manifests.set(key, manifest);
    }
  }
  return manifests;
}

/** Asks the repository that the parent reads. The digests of an artifact have no order, but a parent applies first. */
async function precedes(own: string, later: string, { render }: AppliedOwner): Promise<boolean> {
  const repository = render.inputs?.artifact.snapshot?.repository;
  return repository ? repository.precedes(own, later) : render.digest !== undefined;
}
