import { cp, readdir, realpath } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { run, RunOptions } from './run';

/** A program, and what it needs of its conda prefix beside the libraries: the names in `bin` and `share`. */
type Needs = { program: string; bin: RegExp; share?: RegExp };

/** Where to make the workspace of such a server. Root's own TMPDIR may be closed to nobody. */
export const serverParent = () => (process.getuid?.() === 0 ? '/tmp' : undefined);

/**
 * How to run a server that refuses root, with its state in `home`. Under root it runs as nobody, who is given all
 * that is in `home` by now.
 */
export async function serverAccount(home: string, needs: Needs): Promise<RunOptions> {
  const env = { PATH: process.env.PATH, HOME: home };
  if (process.getuid?.() !== 0) {
    return { cwd: home, env: { ...env, USER: userInfo().username } };
  }

  const uid = Number(await run('id', ['-u', 'nobody']));
  const gid = Number(await run('id', ['-g', 'nobody']));
  const path = await realpath((await run('sh', ['-c', `command -v ${needs.program}`])).trim());
  const reachable = await run(path, ['--version'], { cwd: '/', env, uid, gid }).catch(() => false);
  const tools = reachable
    ? {}
    : await copyTools(dirname(dirname(path)), join(home, 'tools'), needs);
  await run('chown', ['-R', `${uid}:${gid}`, home]);
  return { cwd: home, uid, gid, env: { ...env, USER: 'nobody', ...tools } };
}

/** Copies what a server needs out of a prefix that nobody cannot reach, as one in /root. */
async function copyTools(prefix: string, target: string, needs: Needs): Promise<NodeJS.ProcessEnv> {
  const wanted = { bin: needs.bin, lib: /\.so/, ...(needs.share && { share: needs.share }) };
  for (const [folder, pattern] of Object.entries(wanted)) {
    for (const name of (await readdir(join(prefix, folder))).filter(it => pattern.test(it))) {
      await cp(join(prefix, folder, name), join(target, folder, name), {
        recursive: true,
        verbatimSymlinks: true,
      });
    }
  }
  const bin = join(target, 'bin');
  return { PATH: `${bin}:/usr/bin:/bin`, GIT_EXEC_PATH: bin, GIT_TEMPLATE_DIR: '' };
}
