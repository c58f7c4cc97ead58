import { ProblemError } from '../ProblemError';
import { GitCommand } from './GitCommand';

const WHOLE_ID = /^([\da-f]{40}|[\da-f]{64})$/;

/** Two commits, and the one at which they parted. */
type Fork = { base: string; head: string; mergeBase: string };

/** What merging one commit into another gives. */
export type Merge = Fork & ({ tree: string } | { conflicts: string[] });

/** Whole ids take one process, and starting one is much of what a small diff costs. */
export async function findFork(
  git: GitCommand,
  revisions: [base: string, head: string],
  commitOf: (revision: string) => Promise<string>,
): Promise<Fork> {
  const ids = await Promise.all(revisions.map(it => (WHOLE_ID.test(it) ? it : commitOf(it))));
  const range = ids.map(id => `${id}^{commit}`).join('...');
  const answer = (await git.ask(['rev-parse', range])) ?? '';
  const [, head, base, mergeBase] = /^(\w+)\n(\w+)\n\^(\w+)/.exec(answer) ?? [];
  if (mergeBase) {
    return { base, head, mergeBase };
  }
  const [one, other] = [await commitOf(ids[0]), await commitOf(ids[1])];
  throw new ProblemError(
    'no-merge-base',
    `${one.slice(0, 7)} and ${other.slice(0, 7)} share no history. In a shallow clone, run "git fetch --unshallow".`,
  );
}

/** Merges without a checkout. It writes objects, and no ref. */
export async function mergeFork(git: GitCommand, fork: Fork): Promise<Merge> {
  const flags = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const { status, stdout, stderr } = await git.attempt([
    'merge-tree',
    ...flags,
    fork.base,
    fork.head,
  ]);
  const [tree, ...conflicts] = stdout.split('\0').filter(Boolean);
  if (!tree) {
    throw new ProblemError(
      'git-failed',
      `git merge-tree failed; it needs Git 2.38 or later: ${stderr.trim()}`,
    );
  }
  return status === 0 ? { ...fork, tree } : { ...fork, conflicts };
}
