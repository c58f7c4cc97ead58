import { FileSummary } from '@plumbline/backstage-plugin-common';
import { objectKey } from '@plumbline/model';
import { StoredOwner } from '../database/renders';
import { getOrMake } from '../getOrMake';
import { isKustomization } from '../matching/kinds';
import { ClusterView } from './ClusterView';
import { RenderedCluster } from './RenderedCluster';
import { Scope } from './Scope';

/** A file that an owner read, at the commit that it read. */
export type FileRead = { repository: string; revision?: string; file: string };

const readerCounts = new WeakMap<RenderedCluster, Map<string, number>>();

/** Equal for the same file at any commit. */
export const fileKey = ({ repository, file }: FileRead) => `${repository} ${file}`;

/** The commit of the cluster's branch that an owner is from. One below a failed owner is as old as its objects. */
export function storedAt({ render, rendered }: ClusterView, { parent, keptFrom }: StoredOwner) {
  const isKept = parent !== undefined && rendered.owner(parent)?.status === 'failed';
  return (isKept && keptFrom) || render!.revision;
}

/** The files that an owner read, in every repository. */
export function filesRead({ hosts }: Scope, view: ClusterView, owner: StoredOwner): FileRead[] {
  const { repository } = view.render!;
  const revision = storedAt(view, owner);
  const all = [
    ...owner.files.map(file => ({ repository, revision, file })),
    ...(owner.otherReads ?? []).flatMap(read => {
      const at = { repository: hosts.repositoryOf(read.repository), revision: read.revision };
      return read.files.map(file => ({ ...at, file }));
    }),
  ];
  return [...new Map(all.map(read => [fileKey(read), read])).values()];
}

/** A release reads for the Kustomization above it, which has often read the same values file. */
function readersIn(scope: Scope, view: ClusterView): Map<string, number> {
  const { rendered } = view;
  return getOrMake(readerCounts, rendered, () => {
    const byReader = Map.groupBy(rendered.owners, ({ ref }) =>
      objectKey([...rendered.parentsOf(ref), ref].findLast(isKustomization) ?? ref),
    );
    const counts = new Map<string, number>();
    for (const owners of byReader.values()) {
      const files = new Set(owners.flatMap(owner => filesRead(scope, view, owner).map(fileKey)));
      files.forEach(file => counts.set(file, (counts.get(file) ?? 0) + 1));
    }
    return counts;
  });
}

/** How many of the Kustomizations that the caller may see, in any cluster, read a file. */
export function countReaders(scope: Scope, file: FileRead): number {
  return scope.fleet.reduce(
    (sum, view) => sum + (readersIn(scope, view).get(fileKey(file)) ?? 0),
    0,
  );
}

/** A file as the API gives it. */
export function summarizeFile(scope: Scope, read: FileRead): FileSummary {
  const { repository, file: path } = read;
  return { repository, path, url: scope.hosts.fileUrl(read), readers: countReaders(scope, read) };
}
