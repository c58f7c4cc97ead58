import { ClusterEntry } from '@plumbline/engine';
import { objectKey, ObjectRef, OriginStep } from '@plumbline/model';
import { Mirror, openMirror } from './openMirror';

/** One field of one object, at the commit that it was rendered from. */
export type FieldAddress = {
  branch: string;
  revision: string;
  owner: ObjectRef;
  object: ObjectRef;
  position: (string | number)[];
};

/** All that set a field, oldest first. Nothing, when the object is no longer rendered. */
export async function explainField(
  task: FieldAddress & { mirror: Mirror; entry: ClusterEntry },
): Promise<OriginStep[] | undefined> {
  const { repository, renderer } = await openMirror(task.mirror);
  const snapshot = await repository.snapshot(task.revision, { branch: task.branch });
  const { owners } = await renderer.render(task.entry, snapshot);
  const owner = owners.find(({ ref }) => objectKey(ref) === objectKey(task.owner));
  const object = owner?.objects.find(({ ref }) => objectKey(ref) === objectKey(task.object));
  return object && owner!.explain(object, task.position);
}
