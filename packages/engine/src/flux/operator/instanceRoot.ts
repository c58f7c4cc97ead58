import { describeRef, objectKey, ownerKey, Problem } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { ofKind } from '../../render/byKind';
import { Declaration, declaredBy } from '../../render/Declaration';
import { shown } from '../../render/objectRef';
import { placeOf } from '../../render/placeOf';
import { OwnerRender } from '../../render/types';
import { TrackedObject } from '../../secrets/OpaqueValue';
import { opaqueParts, textAt, valueAt } from '../../secrets/tracked';
import type { Discovery } from '../discoverOwners';
import { GIT_REPOSITORY, isKind, OCI_REPOSITORY } from '../kinds';
import { treePath } from '../source/Artifact';
import { FLUX_INSTANCE } from './kinds';
import { Sync, syncOf } from './syncOf';

type Place = Pick<Discovery, 'entry' | 'snapshot'>;

/** What a cluster's FluxInstance says of its root. Without `sync`, it is not the root of this entry. */
interface InstanceRoot {
  sync?: Sync;
  problems: Problem[];
}

/** `undefined` when no owner renders a FluxInstance with `spec.sync` for this cluster. */
export function instanceRoot(owners: OwnerRender[], place: Place): InstanceRoot | undefined {
  const found = findInstance(owners);
  if (!found) {
    return undefined;
  }
  const instance = declaredBy(found.owner, found.object);
  const attributed = (problem: Problem) => ({
    ...placeOf(instance.originOf()),
    ...problem,
    owner: found.owner.ref,
  });
  try {
    const { sync, problems } = fitToEntry(instance, place);
    return { sync, problems: problems.map(attributed) };
  } catch (error) {
    if (!(error instanceof ProblemError)) {
      throw error;
    }
    return { problems: [attributed(error.problem)] };
  }
}

/** A cluster has one. Those that are applied to other clusters are theirs. */
function findInstance(owners: OwnerRender[]) {
  const remote = new Set<string>();
  for (const owner of owners) {
    if (owner.destination || (owner.parent && remote.has(ownerKey(owner.parent)))) {
      remote.add(ownerKey(owner.ref));
      continue;
    }
    const object = ofKind(owner.objects, FLUX_INSTANCE.kind).find(
      ({ ref, manifest }) =>
        isKind(ref, FLUX_INSTANCE) && ref.namespace && valueAt(manifest, 'spec', 'sync'),
    );
    if (object) {
      return { owner, object };
    }
  }
  return undefined;
}

function fitToEntry(instance: Declaration, { entry, snapshot }: Place): InstanceRoot {
  const sync = syncOf(instance);
  const { source, kustomization } = sync;
  const url = textAt(source.manifest, 'spec', 'url') ?? '';
  const path = valueAt(kustomization.manifest, 'spec', 'path') ?? '';
  const isGit = isKind(source.ref, GIT_REPOSITORY);
  const isOci = isKind(source.ref, OCI_REPOSITORY);
  const mapped = isOci ? entry.artifacts?.find(mapping => mapping.url === url) : undefined;
  if ((isGit || isOci) && treePath(mapped?.path ?? '', textAt(path) ?? '') === entry.path) {
    return { sync, problems: [] };
  }
  const fix = isOci
    ? 'Correct one of the two, or map the artifact to the folder that it is built from.'
    : 'Correct one of the two.';
  const warning: Problem = {
    code: 'sync-elsewhere',
    severity: 'warning',
    message: `${describeRef(instance.ref)} syncs "${shown(path)}" of its ${source.ref.kind}, but "${entry.path}" of this repository is rendered. ${fix}`,
    ...placeOf(kustomization.originOf(['spec', 'path'])),
  };
  const problems = opaqueParts(path).some(part => part.unknown) ? [] : [warning];
  if (!isGit || !snapshot.repository.isAt(url)) {
    return { problems };
  }
  // Its name and patches hold all the same. Without them, a change of the path would seem to change every object.
  const spec = { ...(kustomization.manifest.spec as TrackedObject), path: entry.path };
  const manifest = { ...kustomization.manifest, spec };
  return { sync: { source, kustomization: { ...kustomization, manifest } }, problems };
}

/** The source that the root's children name although nothing renders it, as with the one of a FluxInstance. */
export function undeclaredSource([root, ...others]: OwnerRender[]) {
  const sources = [root, ...others].flatMap(({ objects }) =>
    [GIT_REPOSITORY, OCI_REPOSITORY].flatMap(({ kind }) => ofKind(objects, kind)),
  );
  const declared = new Set([root.source, ...sources.map(({ ref }) => ref)].map(objectKey));
  return others.find(
    ({ status, parent, source }) =>
      status === 'external' &&
      parent &&
      ownerKey(parent) === ownerKey(root.ref) &&
      (isKind(source, GIT_REPOSITORY) || isKind(source, OCI_REPOSITORY)) &&
      !declared.has(objectKey(source)),
  )?.source;
}
