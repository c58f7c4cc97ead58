import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** The first with `merge-tree --write-tree`. */
const LEAST = { major: 2, minor: 38 };

const ADVICE = `Install Git ${LEAST.major}.${LEAST.minor} or later in the backend's image.`;

/** Fails, with what to do, unless the git on PATH will serve. */
export async function requireGit(): Promise<void> {
  const { stdout } = await promisify(execFile)('git', ['--version'], { env: process.env }).catch(
    error => {
      const cause = error.code === 'ENOENT' ? 'is not on PATH' : `does not run: ${error.message}`;
      throw new Error(`git ${cause.trim()}. ${ADVICE}`);
    },
  );
  const [version, major, minor] = /(\d+)\.(\d+)\S*/.exec(stdout) ?? [];
  if ((Number(major) - LEAST.major || Number(minor) - LEAST.minor) < 0) {
    throw new Error(`Git ${version} is too old. ${ADVICE}`);
  }
}
