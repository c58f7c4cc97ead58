import { Change, DiffResult, Origin, Problem, resultOf } from '@plumbline/model';
import { entryAfter } from '../flux/findHolder';
import { GitRepository } from '../git/GitRepository';
import { Merge } from '../git/merge';
import { Snapshot } from '../git/Snapshot';
import { ProblemError } from '../ProblemError';
import { Renderer } from '../render/Renderer';
import { ClusterEntry } from '../render/ClusterEntry';
import { blindSpots } from './blindSpots';
import { diffCluster } from './diffCluster';

const CONFLICTS_NAMED = 5;

/** A cluster that a merge may change. */
export interface DiffEntry extends ClusterEntry {
  /**
   * Where its root is read, when only other sources of it follow the branch that is merged into. `repository` is the
   * URL of another repository than the renderer's, and is opened through the renderer's fetcher.
   */
  root?: { repository?: string; branch: string; revision: string };
}

/** A merge to predict. */
export interface DiffRequest {
  renderer: Renderer;
  entries: readonly DiffEntry[];
  base: string;
  /** Without one, the working tree. */
  head?: string;
  /** The branch that is merged into, for the sources that follow it. With a `root`, it is by default the default branch. */
  branch?: string;
}

/** What merging `head` into `base` changes in each cluster. After a conflict: what `head` changed since it branched. */
export async function diffRevisions({
  renderer,
  entries,
  ...revisions
}: DiffRequest): Promise<DiffResult> {
  const { repository } = renderer;
  const needsBranch = entries.some(({ root }) => root);
  const branch = revisions.branch ?? (needsBranch ? await repository.defaultBranch() : undefined);
  const merge = await repository.merge(
    revisions.base,
    revisions.head ?? (await repository.commitWorkingTree()),
  );
  const { before, after, problems } = await sidesOf(repository, merge, branch);
  // No forge has the merge, so a line points into the side whose version of the file the merge took.
  const locate = (origin?: Origin): Origin | undefined => {
    if (!origin || origin.revision || revisions.head === undefined) {
      return origin;
    }
    const isFromBase = before.files.get(origin.file)?.id === after.files.get(origin.file)?.id;
    return { ...origin, revision: isFromBase ? before.revision : merge.head };
  };
  const changes: Change[] = [];
  for (const { root, ...entry } of entries) {
    const fixed = root && (await rootSnapshot(renderer, entry, root));
    if (fixed && 'code' in fixed) {
      problems.push(fixed);
      continue;
    }
    const render = (cluster: ClusterEntry, side: Snapshot) =>
      renderer.render(cluster, fixed ?? side, undefined, fixed && side);
    const old = await render(entry, before);
    const now = await render(entryAfter(old), after);
    const cluster = diffCluster(old, now);
    problems.push(...cluster.problems, ...blindSpots({ old, now, before, after }));
    for (const change of cluster.changes) {
      const fields = change.fields.map(field => ({ ...field, origin: locate(field.origin) }));
      changes.push({ ...change, fields, origin: locate(change.origin) });
    }
  }
  return { ...resultOf(problems), changes };
}

async function sidesOf(repository: GitRepository, merge: Merge, branch?: string) {
  const [from, to] = 'tree' in merge ? [merge.base, merge.tree] : [merge.mergeBase, merge.head];
  // In this order, the second is made from its differences to the first.
  const before = await repository.snapshotOfTree(from, { revision: from, branch });
  const after = await repository.snapshotOfTree(to, { branch });
  return { before, after, problems: 'tree' in merge ? [] : [conflictIn(merge.conflicts)] };
}

/** A root that cannot be read spoils only its own cluster. */
async function rootSnapshot(
  { repository: own, remotes }: Renderer,
  { name }: ClusterEntry,
  { repository: url, branch, revision }: NonNullable<DiffEntry['root']>,
): Promise<Snapshot | Problem> {
  try {
    const repository = !url || own.isAt(url) ? own : await remotes.repository(url);
    return await repository.snapshot(revision, { branch });
  } catch (error) {
    if (!(error instanceof ProblemError)) {
      throw error;
    }
    const message = `The cluster ${name} is not compared, as its root cannot be read. ${error.message}`;
    return { ...error.problem, severity: 'error', message, side: 'both' };
  }
}

function conflictIn(files: string[]): Problem {
  const more = files.length > CONFLICTS_NAMED ? ` and ${files.length - CONFLICTS_NAMED} more` : '';
  return {
    code: 'merge-conflict',
    severity: 'error',
    message: `The merge conflicts in ${files.slice(0, CONFLICTS_NAMED).join(', ')}${more}, so the diff shows what the branch changed since it forked. Merge or rebase it.`,
    file: files[0],
    side: 'head',
  };
}
