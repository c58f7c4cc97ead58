import { isKind, KUSTOMIZATION } from '../../flux/kinds';
import { isWithin, treePath } from '../../flux/source/Artifact';
import { shown } from '../../render/objectRef';
import { ClusterRender, OwnerRender } from '../../render/types';
import { textAt, valueAt } from '../../secrets/tracked';
import { AppliedOwner, isComparable } from './AppliedOwner';

/**
 * The path that a cluster's root syncs, when the cluster has nothing to do with the entry. Every cluster of a fleet has
 * a root of one name, and a scan follows the live one, so it would find another cluster clean in this one's place.
 */
export async function otherFolder(
  owners: readonly AppliedOwner[],
  entry: string,
  renderBranch: () => Promise<ClusterRender>,
): Promise<string | undefined> {
  const [root] = owners;
  const synced = isComparable(root) ? folderOf(root.render) : undefined;
  const readsEntry = ({ render }: AppliedOwner) => {
    const folder = folderOf(render);
    return folder !== undefined && isWithin(folder, entry);
  };
  if (
    synced === undefined ||
    isWithin(entry, synced) ||
    owners.filter(isComparable).some(readsEntry) ||
    // An entry may declare a root that syncs another folder.
    folderOf((await renderBranch()).owners[0]) === synced
  ) {
    return undefined;
  }
  return shown(valueAt(root.render.manifest, 'spec', 'path'));
}

/** The folder in Git that a Kustomization builds. */
function folderOf({ ref, manifest, inputs }: OwnerRender): string | undefined {
  const path = treePath(textAt(manifest, 'spec', 'path') ?? '');
  const place = isKind(ref, KUSTOMIZATION) ? inputs?.artifact.provenanceOf(path) : undefined;
  return place?.snapshot && place.path;
}
