import { ClusterEntry } from '@plumbline/engine';
import { OwnerUpdate } from '../database/renders';
import { Mirror, openMirror } from './openMirror';
import { storedForm } from './storedForm';

/** Files and folders that start with a dot configure tools, and nobody expects Flux to read them. */
const isLikelyManifest = (file: string) => /\.ya?ml$/.test(file) && !/(^|\/)\./.test(file);

/** Renders every owner of a cluster, into the form in which it is stored. */
export async function renderCluster(task: {
  mirror: Mirror;
  entry: ClusterEntry;
  branch: string;
  revision: string;
}): Promise<{ owners: Required<OwnerUpdate>[]; unreadFiles: string[] }> {
  const { repository, renderer } = await openMirror(task.mirror);
  const snapshot = await repository.snapshot(task.revision, { branch: task.branch });
  const render = await renderer.render(task.entry, snapshot);

  const { branch, revision } = task;
  const updates = storedForm(render.owners, {
    branch,
    revision,
    isOwn: url => repository.isAt(url),
  });
  const read = new Set(render.owners.flatMap(owner => owner.files));
  const unreadFiles = [...snapshot.files.keys()].filter(
    file => isLikelyManifest(file) && !read.has(file),
  );
  return { owners: updates, unreadFiles };
}
