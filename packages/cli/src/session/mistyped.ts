import { GitRepository, ProblemError } from '@plumbline/engine';
import { Problem } from '@plumbline/model';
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
  const folders = () => snapshots.flatMap(({ directories }) => [...directories.keys()]);
  const show = (path: string) => (fleet ? path || '.' : session.typedPath(path));
  const mistypedPath = ({ code, owner }: Problem) =>
    session.renderer.renders.find(
      ({ entry }) =>
        code === 'path-not-found' &&
        entry.name === owner?.cluster &&
        entry.path !== '' &&
        !snapshots.some(it => it.directories.has(entry.path) || it.symlinks.has(entry.path)),
    )?.entry.path;
  if (!problems.some(problem => !problem.file && mistypedPath(problem))) {
    return problems;
  }
  const clusters = (await session.detect(snapshots)).map(({ path }) => path);
  const more = clusters.length > CLUSTERS_NAMED ? ', and more' : '';
  const otherwise =
    clusters.length > 0
      ? `Clusters start from ${clusters.slice(0, CLUSTERS_NAMED).map(show).join(', ')}${more}.`
      : 'Correct the path, or commit that folder.';
  return problems.map(problem => {
    const path = !problem.file && mistypedPath(problem);
    if (!path) {
      return problem;
    }
    const hint =
      didYouMean(path, clusters, show) ??
      didYouMean(show(path), clusters, show) ??
      didYouMean(path, folders(), show) ??
      otherwise;
    return { ...problem, message: `--entry names ${show(path)}, which is no folder. ${hint}` };
  });
}
