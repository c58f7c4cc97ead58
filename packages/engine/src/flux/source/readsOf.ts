import { posix } from 'node:path';
import { Origin } from '@plumbline/model';
import { Snapshot } from '../../git/Snapshot';
import { OwnerRender } from '../../render/types';
import { Artifact, isWithin, Provenance, treePath } from './Artifact';

type Reads = Pick<OwnerRender, 'repository' | 'digest' | 'revision' | 'branch' | 'files' | 'reads'>;

/**
 * What an owner's render says of its source. `paths` are those of the artifact that it asked for, absent ones too, and
 * `own` is the URL of the renderer's repository. The `.sourceignore` files above those paths count as read.
 */
export function readsOf(artifact: Artifact, paths: Iterable<string>, own: string): Reads {
  const asked = new Map<Snapshot, string[]>(artifact.snapshots.map(snapshot => [snapshot, []]));
  const read = new Map<Snapshot, string[]>(artifact.snapshots.map(snapshot => [snapshot, []]));
  for (const path of paths) {
    const type = artifact.entry(path)?.type;
    for (const { snapshot, path: file } of filesInGit(artifact.provenanceOf(path))) {
      asked.get(snapshot)?.push(file);
      if (type === 'file' || type === 'symlink') {
        read.get(snapshot)?.push(file);
      }
    }
  }
  const reads = [...read].map(([snapshot, files]) => ({
    repository: snapshot.repository.url,
    branch: snapshot.branch,
    revision: snapshot.revision,
    files: sorted([...files, ...ignoreFilesAbove(asked.get(snapshot) ?? [], snapshot)]),
  }));
  const { snapshot, digest } = artifact;
  return {
    repository: snapshot?.repository.url === own ? undefined : snapshot?.repository.url,
    digest,
    revision: snapshot?.revision,
    branch: snapshot?.branch,
    files: sorted(reads.filter(({ repository }) => repository === own).flatMap(it => it.files)),
    reads,
  };
}

/** A line of a file of an artifact, in Git. What was downloaded has no such place. */
export function originIn(artifact: Artifact, path: string, line: number): Origin | undefined {
  const { snapshot, path: file } = artifact.provenanceOf(path);
  return (
    snapshot && { repository: snapshot.repository.url, revision: snapshot.revision, file, line }
  );
}

function filesInGit(provenance: Provenance): { snapshot: Snapshot; path: string }[] {
  return provenance.snapshot ? [provenance] : (provenance.madeOf ?? []).flatMap(filesInGit);
}

function ignoreFilesAbove(paths: string[], snapshot: Snapshot): string[] {
  return snapshot.filesNamed('.sourceignore').filter(file => {
    const directory = treePath(posix.dirname(file));
    return paths.some(path => isWithin(path, directory));
  });
}

function sorted(files: string[]): string[] {
  return [...new Set(files)].sort();
}
