import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { ProblemError } from '../ProblemError';
import { configEnv, GitCommand } from './GitCommand';

const IDENTITY = {
  GIT_AUTHOR_NAME: 'plumbline',
  GIT_AUTHOR_EMAIL: '',
  GIT_COMMITTER_NAME: 'plumbline',
  GIT_COMMITTER_EMAIL: '',
};

/** Writing any index would otherwise run a hook of the clone, and put the shared half of a split one there. */
const NO_TRACE = { 'core.hooksPath': devNull, 'core.splitIndex': 'false' };

/** Commits what `git add --all` would stage, through an index in `scratch`. A new repository has no `head`. */
export async function commitWorkingTree(
  git: GitCommand,
  head: string | undefined,
  scratch: string,
): Promise<string> {
  const index = join(scratch, 'index');
  if (head) {
    const own = await git.pathOf('index');
    if (!existsSync(own)) {
      const message = `${git.directory} has no files checked out. Name the revision to read.`;
      throw new ProblemError('usage', message);
    }
    // The clone's index spares hashing the files that have not changed, which git tells by its timestamp.
    await cp(own, index, { preserveTimestamps: true });
  }
  const env = { GIT_INDEX_FILE: index, ...IDENTITY, ...configEnv(NO_TRACE) };
  const run = async (...args: string[]) => (await git.run(args, { env })).trim();
  await run('add', '--all');
  const tree = await run('write-tree');
  const parents = head ? ['-p', head] : [];
  return run('commit-tree', '--no-gpg-sign', '-m', 'Working tree', ...parents, tree);
}
