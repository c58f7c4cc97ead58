import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TestRepository } from '@plumbline/sandbox';
import { ProblemError } from '../ProblemError';
import { GitRepository } from './GitRepository';

const LIMITS = { bytes: 100_000, seconds: 60 };

let folder;
let directory;
let remote;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'plumbline-mirrors-'));
  directory = join(folder, 'fleet');
  remote = new TestRepository({ 'apps/a.yaml': randomBytes(2000).toString('hex') });
});
afterEach(async () => {
  rmSync(folder, { recursive: true });
  await remote.remove();
});

const open = (url = remote.path) => GitRepository.mirror({ url, directory });
const filesLike = pattern => globSync(join(directory, pattern));
const read = async mirror => String((await mirror.snapshot('main')).read('apps/a.yaml'));

function rewrite(file, change) {
  chmodSync(file, 0o600);
  writeFileSync(file, change(readFileSync(file)));
}
const write = path => () => writeFileSync(join(directory, path), 'garbage');
const looseFileOf = revision =>
  join(directory, 'objects', remote.git('rev-parse', revision).replace(/^../, '$&/'));
function packed(extension, change) {
  return () => {
    execFileSync('git', ['--git-dir', directory, 'repack', '-adq']);
    rewrite(filesLike(`objects/pack/*.${extension}`)[0], change);
  };
}

describe('a damaged mirror', () => {
  it.each([
    ['is deleted', () => rmSync(directory, { recursive: true })],
    ['has lost its objects', () => rmSync(join(directory, 'objects'), { recursive: true })],
    ['has lost a file', () => rmSync(looseFileOf('main:apps/a.yaml'))],
    ['has lost a folder', () => rmSync(looseFileOf('main:apps'))],
    ['has lost the root of a commit', () => rmSync(looseFileOf('main:'))],
    ['has half a file', () => rewrite(looseFileOf('main:apps/a.yaml'), it => it.subarray(0, 999))],
    ['has an empty commit', () => rewrite(looseFileOf('main'), () => '')],
    ['has zeros in a pack', packed('pack', it => it.fill(0, 1000, 1100))],
    ['has half a pack', packed('pack', it => it.subarray(0, 1000))],
    ['has an empty index', packed('idx', () => '')],
    ['has garbage for HEAD', write('HEAD')],
    ['has garbage for a branch', write('refs/heads/main')],
    ['has garbage for its packed refs', write('packed-refs')],
    ['has garbage for its settings', () => writeFileSync(join(directory, 'config'), '[\0')],
  ])('that %s blames no repository, and is whole after the next fetch', async (_, damage) => {
    const mirror = await open();
    await mirror.fetch();
    damage();

    const outcome = await read(mirror).catch(error => error);
    expect(outcome.message).toMatch(/^The mirror of the repository is (gone|damaged)\./);
    expect(outcome).not.toBeInstanceOf(ProblemError);

    await mirror.fetch();
    expect(await read(mirror)).toBe(remote.read('apps/a.yaml'));
  });

  it.each([
    ['a lock on its branch', write('refs/heads/main.lock')],
    ['a lock on its default branch', write('refs/remotes/origin/HEAD.lock')],
    ['garbage for HEAD', write('HEAD')],
    ['garbage for a branch', write('refs/heads/main')],
    ['half a pack', packed('pack', it => it.subarray(0, 1000))],
  ])('with %s is mended by the fetch that meets it', async (_, damage) => {
    const mirror = await open();
    await mirror.fetch({ limits: LIMITS });
    damage();
    remote.commit({ 'apps/a.yaml': 'two' });

    await mirror.fetch({ limits: LIMITS });

    expect(await read(mirror)).toBe('two');
    expect(globSync(join(folder, '*'))).toEqual([directory]);
  });
});

describe('a fetch', () => {
  it('follows each kind of ref when nothing else has moved', async () => {
    const mirror = await open();
    const refs = ['refs/pull/1/head'];
    const after = async (...command) => {
      remote.git(...command);
      await mirror.fetch({ refs });
    };
    await after('branch', 'side');
    await after('tag', '--annotate', '--message=One', 'v1');
    expect(await mirror.tags()).toEqual(['v1']);
    await after('tag', '--delete', 'v1');
    expect(await mirror.tags()).toEqual([]);
    await after('update-ref', refs[0], 'main');
    expect(await mirror.resolve(refs[0])).toBe(remote.git('rev-parse', 'main'));
    await after('switch', 'side');
    expect(await mirror.defaultBranch()).toBe('side');
  });

  it('gives the refs that it leaves, whether or not any has moved', async () => {
    const [mirror, commit] = [await open(), remote.git('rev-parse', 'main')];
    remote.git('tag', '--annotate', '--message=One', 'v1');
    remote.git('update-ref', 'refs/pull/1/head', 'main');
    const fetch = () => mirror.fetch({ refs: ['refs/pull/1/head', 'refs/pull/2/head'] });
    const refs = {
      defaultBranch: 'main',
      branches: new Map([['main', commit]]),
      tags: new Map([['v1', commit]]),
      heads: new Map([['refs/pull/1/head', commit]]),
    };

    expect([await fetch(), await fetch(), await mirror.refs()]).toEqual([refs, refs, refs]);
    refs.branches.set('main', remote.commit({ 'apps/a.yaml': 'two' }));
    expect(await fetch()).toEqual(refs);
  });

  it('keeps the settings that git gets from the environment', async () => {
    const environment = jest.replaceProperty(process, 'env', {
      ...process.env,
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `url.${remote.path}.insteadOf`,
      GIT_CONFIG_VALUE_0: join(folder, 'moved'),
    });
    const fetched = (await open(join(folder, 'moved'))).fetch({ limits: LIMITS });

    expect((await fetched.finally(() => environment.restore())).branches.has('main')).toBe(true);
  });

  it('stops at its size limit, and leaves the mirror as it was', async () => {
    const mirror = await open();
    await mirror.fetch({ limits: LIMITS });
    const [before, files] = [await read(mirror), filesLike('**')];
    remote.commit({ 'apps/a.yaml': 'two', one: randomBytes(60_000), two: randomBytes(60_000) });

    await expect(mirror.fetch({ limits: LIMITS })).rejects.toThrow('larger than 100000 bytes');
    expect([await read(mirror), filesLike('**')]).toEqual([before, files]);

    await mirror.fetch({ limits: { ...LIMITS, bytes: 130_000 } });
    expect(await read(mirror)).toBe('two');
  });

  it('gives up on a server that says nothing, and leaves no process waiting for it', async () => {
    const server = createServer(socket => socket.resume()).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const mirror = await open(`http://127.0.0.1:${server.address().port}/fleet`);
    const scan = new AbortController();
    const outcome = mirror.fetch({ limits: LIMITS, signal: scan.signal }).catch(error => error);
    const [socket] = await once(server, 'connection');
    scan.abort();
    await once(socket, 'close');
    expect((await outcome).name).toBe('AbortError');

    await expect(mirror.fetch({ limits: { ...LIMITS, seconds: 0.2 } })).rejects.toThrow(
      'no answer in 0.2 s',
    );
    server.close();
  });

  it('is refused in a clone', async () => {
    await expect((await GitRepository.open(remote.path)).fetch()).rejects.toThrow('never written');
  });
});

describe('a name with white space or a line end from beyond ASCII', () => {
  it.each([
    'x\u2028refs/heads/main',
    'x\u2029refs/heads/main',
    'main\u00a0',
    'main\u2028',
    'a\u3000b',
  ])('is a branch and a tag of its own, as %j', async name => {
    const main = remote.git('rev-parse', 'main');
    const mirror = await open();
    await mirror.fetch();
    const other = remote.git('commit-tree', '-m', 'Other', 'main:');
    remote.git('update-ref', `refs/heads/${name}`, other);
    remote.git('update-ref', `refs/tags/${name}`, other);

    const { branches, tags } = await mirror.fetch();

    expect(Object.fromEntries(branches)).toEqual({ main, [name]: other });
    expect(Object.fromEntries(tags)).toEqual({ [name]: other });
    expect(await mirror.tags()).toEqual([name]);
    expect(await mirror.branchNamedBy(`refs/heads/${name}`)).toBe(name);
  });
});
