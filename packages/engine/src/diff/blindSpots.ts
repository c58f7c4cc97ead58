import { describeRef, objectKey, Problem } from '@plumbline/model';
import { isKind, OCI_REPOSITORY } from '../flux/kinds';
import { pathsBelow } from '../flux/source/Artifact';
import { mappingOf } from '../flux/source/readOciRepository';
import { Snapshot } from '../git/Snapshot';
import { ofKind } from '../render/byKind';
import { placeOf } from '../render/placeOf';
import { ClusterRender, OwnerRender, RenderedObject } from '../render/types';
import { isSame, textAt, valueAt } from '../secrets/tracked';

/** One cluster before and after a merge, and the repository that is merged into, before and after. */
interface Sides {
  old: ClusterRender;
  now: ClusterRender;
  before: Snapshot;
  after: Snapshot;
}

/** What a merge may do to a cluster that its two renders do not show. None of it must pass for "no changes". */
export function blindSpots(sides: Sides): Problem[] {
  const { owners } = sides.now;
  const isFollowed = owners.some(({ inputs }) => inputs?.artifact.snapshots.includes(sides.after));
  const elsewhere = owners.flatMap(owner => [
    ...readAtAnotherRef(owner, sides),
    ...readFromRegistry(owner, sides),
  ]);
  // An owner that failed early may follow the branch, and has a problem of its own.
  const mayFollow = owners.some(
    ({ inputs, reads }) =>
      !inputs && reads.some(it => isOfMerged(it, sides) && it.branch === sides.after.branch),
  );
  const isExplained = isFollowed || mayFollow || elsewhere.length > 0;
  return [...elsewhere, ...(isExplained ? [] : notFollowed(sides)), ...movedRefs(sides)];
}

function isOfMerged({ repository }: { repository: string }, { after }: Sides): boolean {
  return repository === after.repository.url || after.repository.isAt(repository);
}

function isEdited(path: string, { before, after }: Sides): boolean {
  return before.files.get(path)?.id !== after.files.get(path)?.id;
}

function warning({ ref }: OwnerRender, message: string, file?: string): Problem[] {
  return [{ code: 'read-elsewhere', severity: 'warning', message, owner: ref, file, side: 'head' }];
}

function readAtAnotherRef(owner: OwnerRender, sides: Sides): Problem[] {
  for (const { revision, files } of owner.reads.filter(read => isOfMerged(read, sides))) {
    const file = revision && files.find(path => isEdited(path, sides));
    if (file) {
      const message = `Its source is at another branch, tag or commit (${revision.slice(0, 7)}), so this edit reaches it only once that has it.`;
      return warning(owner, message, file);
    }
  }
  return [];
}

/** An artifact that holds a copy of an edited file is likely to be built from this repository. */
function readFromRegistry(owner: OwnerRender, sides: Sides): Problem[] {
  const artifact = owner.inputs?.artifact;
  if (!artifact?.digest || owner.release) {
    return [];
  }
  const ids = new Set(
    pathsBelow(artifact, '').map(path => {
      const entry = artifact.entry(path);
      return entry?.type === 'file' && entry.size > 0 && entry.id;
    }),
  );
  const [file] =
    [...sides.before.files].find(([path, { id }]) => ids.has(id) && isEdited(path, sides)) ?? [];
  const message = `It reads ${describeRef(owner.source)} from a registry, so an edit reaches it only once that is pushed. Map the artifact to the folder that it is built from.`;
  return file ? warning(owner, message, file) : [];
}

function notFollowed(sides: Sides): Problem[] {
  const { now, after } = sides;
  const [root] = now.owners;
  const reader = now.owners.find(({ reads }) => reads.some(read => isOfMerged(read, sides)));
  const message = `No source of the cluster follows ${after.branch ?? 'this branch'} of ${after.repository.url}, so a merge reaches it only once the branch, tag, commit or artifact that it reads has it.`;
  return root.inputs ? warning(reader ?? root, message) : [];
}

/** A mapped artifact is read from its folder, whatever its ref says. */
function movedRefs({ old, now }: Sides): Problem[] {
  const isMapped = ({ ref, manifest }: RenderedObject) =>
    isKind(ref, OCI_REPOSITORY) && mappingOf(now.entry, textAt(manifest, 'spec', 'url'));
  const sourcesIn = ({ owners }: ClusterRender) =>
    owners.flatMap(owner =>
      ofKind(owner.objects, OCI_REPOSITORY.kind)
        .filter(isMapped)
        .map(object => ({ owner, object })),
    );
  const refOf = ({ manifest }: RenderedObject) => valueAt(manifest, 'spec', 'ref') ?? null;
  const earlier = new Map(sourcesIn(old).map(({ object }) => [objectKey(object.ref), object]));
  return sourcesIn(now).flatMap(({ owner, object }): Problem[] => {
    const twin = earlier.get(objectKey(object.ref));
    if (!twin || isSame(refOf(twin), refOf(object))) {
      return [];
    }
    const message = `${describeRef(object.ref)} gets another ref, and what that holds is not compared: the artifact is read from the folder that it is mapped to. Without the mapping, both are pulled.`;
    const place = placeOf(owner.originOf(object, ['spec', 'ref']));
    return [
      {
        code: 'not-compared',
        severity: 'error',
        message,
        owner: owner.ref,
        side: 'head',
        ...place,
      },
    ];
  });
}
