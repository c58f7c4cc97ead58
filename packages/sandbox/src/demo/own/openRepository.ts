import { realpath } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GitRepository } from '@plumbline/engine';
import { run } from '../../process/run';
import { OwnFleetOptions } from './readOptions';

/** A repository that can be read here, and how the backend fetches it. */
type OpenRepository = {
  git: GitRepository;
  address: string;
  branch: string;
  /** The folder within it that `--entry` starts from. */
  base: string;
};

async function openClone(folder: string): Promise<OpenRepository> {
  const git = await GitRepository.open(folder);
  const ask = async (...args: string[]) => (await run('git', args, { cwd: folder })).trim();
  const branch = await ask('branch', '--show-current');
  if (!branch || !(await git.resolve('HEAD'))) {
    throw new Error(`${git.directory} must be on a branch that has a commit.`);
  }
  if ((await ask('rev-parse', '--is-shallow-repository')) === 'true') {
    throw new Error(`${git.directory} is a shallow clone. Run "git fetch --unshallow" there.`);
  }
  const base = relative(git.directory, await realpath(folder));
  return { git, address: pathToFileURL(git.directory).href, branch, base };
}

/** Opens a clone where it is, or fetches an address into `scratch`. */
export async function openRepository(
  repository: OwnFleetOptions['repository'],
  scratch: string,
): Promise<OpenRepository> {
  if ('folder' in repository) {
    return openClone(repository.folder);
  }
  const git = await GitRepository.mirror({
    url: repository.url,
    directory: join(scratch, 'mirror'),
  });
  await git.fetch().catch(error => {
    throw new Error(
      `Cannot fetch ${repository.url}. If it is private, use its SSH address or the path of a clone.\n${error.message}`,
    );
  });
  return { git, address: repository.url, branch: await git.defaultBranch(), base: '' };
}
