import { ClusterEntry, GitRepository, ProblemError, Snapshot } from '@plumbline/engine';
import { ownerKey, Problem } from '@plumbline/model';
import { didYouMean } from '../didYouMean';
import { Session } from './Session';

const CLUSTERS_NAMED = 10;

/** The error of a command, with a suggestion if it is about one of the revisions that were typed. */
export async function withRevisionHint(
  error: unknown,
  repository: GitRepository,
  typed: (string | undefined)[],
): Promise<unknown> {
  if (!(error instanceof ProblemError) || error.problem.code !== 'revision-missing') {
    return error;
  }
  const revision = typed.find(it => it && error.message.includes(`"${it}"`));
  const [, name, ancestry] = /^([^~^]+)(.*)$/s.exec(revision ?? '') ?? [];
  const known = name ? ['HEAD', ...(await repository.refNames())] : [];
  const hint = name && !known.includes(name) && didYouMean(name, known, it => it + ancestry);
  return hint ? new ProblemError('revision-missing', `${error.message} ${hint}`) : error;
}

/**
 * The problems of a command, with a suggestion for each `--entry` that is no folder. It is told from the problems, so
 * that a command which is typed right pays nothing. With `--fleet`, entries are typed from the top of that repository.
 */
export async function withEntryHints(
  problems: Problem[],
  session: Session,
  { fleet }: { fleet?: string },
): Promise<Problem[]> {
  const snapshots = [...session.renderer.snapshots];
  const absentByRoot = new Map(
    session.renderer.renders
      .filter(({ entry, owners }) => owners.length > 0 && !isFolderIn(snapshots, entry.path))
      .map(({ entry, owners }) => [ownerKey(owners[0].ref), entry.path]),
  );
  const show = (path: string) => (fleet ? path || '.' : session.typedPath(path));
  const hinted = [];
  for (const problem of problems) {
    const { code, owner, file } = problem;
    const path = code === 'path-not-found' && owner && !file && absentByRoot.get(ownerKey(owner));
    hinted.push(
      path ? { ...problem, message: await noFolder(path, snapshots, session, show) } : problem,
    );
  }
  return hinted;
}

/** For `drift`, which follows the cluster's own root, and so would never notice that the entry is no folder. */
export async function requireEntry(
  { path }: ClusterEntry,
  snapshot: Snapshot,
  session: Session,
): Promise<void> {
  if (!isFolderIn([snapshot], path)) {
    const message = await noFolder(path, [snapshot], session, it => session.typedPath(it));
    throw new ProblemError('path-not-found', message);
  }
}

function isFolderIn(snapshots: Snapshot[], path: string): boolean {
  return path === '' || snapshots.some(it => it.directories.has(path) || it.symlinks.has(path));
}

async function noFolder(
  path: string,
  snapshots: Snapshot[],
  session: Session,
  show: (path: string) => string,
): Promise<string> {
  const clusters = (await session.detect(snapshots)).map(entry => entry.path);
  const folders = snapshots.flatMap(({ directories }) => [...directories.keys()]);
  const more = clusters.length > CLUSTERS_NAMED ? ', and more' : '';
  const hint =
    didYouMean(path, clusters, show) ??
    // In a subfolder, the path may have been typed from the top.
    didYouMean(show(path), clusters, show) ??
    didYouMean(path, folders, show) ??
    (clusters.length > 0
      ? `Clusters start from ${clusters.slice(0, CLUSTERS_NAMED).map(show).join(', ')}${more}.`
      : 'Correct the path, or commit that folder.');
  return `--entry names ${show(path)}, which is no folder. ${hint}`;
}
