import { posix } from 'node:path';
import { Origin } from '@plumbline/model';
import { Snapshot } from '../../git/Snapshot';
import { OwnerRender, RepositoryRead } from '../../render/types';
import { Artifact, isWithin, Provenance, treePath } from './Artifact';
import { BuildTree } from './BuildTree';
import { IGNORE_FILE } from './PackedArtifact';
import { ReadSet } from './ReadSet';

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
  const reads = [...read].map(([snapshot, files]) =>
    readOf(snapshot, sorted([...files, ...ignoreFilesAbove(asked.get(snapshot) ?? [], snapshot)])),
  );
  return withSource(artifact, reads, own);
}

const filesRead = new WeakMap<ReadSet, { ignoreFiles: string; files: readonly string[] }>();

/** {@link readsOf} for a build that holds for the tree. In each plain checkout with the same ignore files, it reads the same. */
export function readsOfBuild(tree: BuildTree, readSet: ReadSet): Reads {
  const { snapshot, version, own } = tree;
  if (!snapshot || !version) {
    return readsOf(tree, readSet.paths, own);
  }
  const ignoreFiles = snapshot.listing.filesNamed(IGNORE_FILE).join('\0');
  let known = filesRead.get(readSet);
  if (known?.ignoreFiles !== ignoreFiles) {
    known = { ignoreFiles, files: readsOf(tree, readSet.paths, own).reads[0].files };
    filesRead.set(readSet, known);
  }
  return withSource(tree, [readOf(snapshot, known.files)], own);
}

function readOf({ repository, branch, revision }: Snapshot, files: readonly string[]) {
  return { repository: repository.url, branch, revision, files };
}

function withSource({ snapshot, digest }: Artifact, reads: RepositoryRead[], own: string): Reads {
  const ownReads = reads.filter(({ repository }) => repository === own);
  return {
    repository: snapshot?.repository.url === own ? undefined : snapshot?.repository.url,
    digest,
    revision: snapshot?.revision,
    branch: snapshot?.branch,
    files: ownReads.length === 1 ? ownReads[0].files : sorted(ownReads.flatMap(it => it.files)),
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
  return snapshot.listing.filesNamed(IGNORE_FILE).filter(file => {
    const directory = treePath(posix.dirname(file));
    return paths.some(path => isWithin(path, directory));
  });
}

function sorted(files: string[]): string[] {
  return [...new Set(files)].sort();
}
