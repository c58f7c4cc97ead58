import { posix } from 'node:path';
import { Snapshot } from '../git/Snapshot';
import { Renderer } from '../render/Renderer';
import { ClusterEntry } from '../render/ClusterEntry';
import { syncedFolders } from './operator/syncedFolders';
import { isWithin, treePath } from './source/Artifact';

const MAX_FILE_BYTES = 1024 * 1024;
const FLUX_KUSTOMIZATION = /^apiVersion: *['"]?kustomize\.toolkit\.fluxcd\.io\//m;

/** The entry for a folder, named after it. */
export function entryAt(path: string, name?: string): ClusterEntry {
  return { name: name ?? (treePath(path) || '.'), path: treePath(path) };
}

/**
 * The folders that look like the top of a cluster: those that `flux bootstrap` wrote to or a FluxInstance syncs,
 * and those with Flux Kustomizations that no other candidate reads. Where some are under a `clusters` folder, only those count.
 */
export async function detectEntries(
  renderer: Renderer,
  snapshot: Snapshot,
): Promise<ClusterEntry[]> {
  const bootstrapped = snapshot.listing.filesNamed('gotk-sync.yaml');
  const { declaring, synced } = scan(snapshot, url => renderer.repository.isAt(url));
  const likely = [...bootstrapped, ...declaring.filter(path => /(^|\/)clusters?\//.test(path))];
  const files = likely.length + synced.size > 0 ? likely : declaring;
  const folderOf = (file: string) =>
    treePath(posix.dirname(file).replace(/(^|\/)flux-system$/, ''));
  const depthOf = (file: string) => folderOf(file).split('/').length;
  const isBootstrapped = (folder: string) =>
    synced.has(folder) || bootstrapped.some(file => folderOf(file) === folder);

  const reads = new Map<string, Set<string>>();
  const isReadByAnother = (file: string) =>
    [...reads].some(([folder, read]) => folder !== folderOf(file) && read.has(file));
  const render = async (folder: string) => {
    const { owners } = await renderer.render(entryAt(folder), snapshot);
    reads.set(folder, new Set(owners.flatMap(owner => owner.files)));
  };
  for (const folder of synced) {
    await render(folder);
  }
  for (const file of files.toSorted((a, b) => depthOf(a) - depthOf(b))) {
    const folder = folderOf(file);
    const isCovered =
      isReadByAnother(file) || [...reads.keys()].some(other => isWithin(folder, other));
    if (!reads.has(folder) && (isBootstrapped(folder) || !isCovered)) {
      await render(folder);
    }
  }
  for (const file of files.filter(candidate => !isBootstrapped(folderOf(candidate)))) {
    if (isReadByAnother(file)) {
      reads.delete(folderOf(file));
    }
  }
  return [...reads.keys()].sort().map(folder => entryAt(folder));
}

/** The files that declare Flux Kustomizations, and the folders that FluxInstances sync. */
function scan(snapshot: Snapshot, isThisRepository: (url: string) => boolean) {
  const declaring: string[] = [];
  const folders: string[] = [];
  for (const [path, { size }] of snapshot.files) {
    if (/\.ya?ml$/.test(path) && size <= MAX_FILE_BYTES) {
      const text = new TextDecoder().decode(snapshot.read(path));
      declaring.push(...(FLUX_KUSTOMIZATION.test(text) ? [path] : []));
      folders.push(...syncedFolders(text, isThisRepository));
    }
  }
  const synced = new Set(folders.filter(folder => !folder || snapshot.directories.has(folder)));
  return { declaring, synced };
}
