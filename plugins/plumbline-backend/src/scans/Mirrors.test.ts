import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, globSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createMockDirectory } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { TestRepository } from '@plumbline/sandbox';
import { GitHosts } from '../forges/GitHosts';
import { Mirrors } from './Mirrors';

const folder = createMockDirectory();
const { signal } = new AbortController();
const limits = { repositoryBytes: 2 ** 20, seconds: 60 };
const settings = { clusters: [], fetch: { limits }, mirrorFolder: folder.resolve('mirrors') };
const mirrors = new Mirrors(settings, new GitHosts(new ConfigReader({})));

let repository;
let url;
let directory;

const git = (args, input) =>
  execFileSync('git', ['--git-dir', directory, ...args], { input, encoding: 'utf8' }).trim();

beforeEach(async () => {
  folder.clear();
  repository = new TestRepository({ 'a.yaml': 'a' });
  url = `file://${repository.path}`;
  ({ directory } = mirrors.locate(url));
  await mirrors.fetch(url, signal);
});
afterEach(() => repository.remove());

it('packs a mirror, and drops what no ref has led to for a week', async () => {
  const [old, recent] = ['old', 'recent'].map(it => git(['hash-object', '-w', '--stdin'], it));
  const earlier = new Date(Date.now() - 8 * 24 * 3_600_000);
  utimesSync(join(directory, 'objects', old.slice(0, 2), old.slice(2)), earlier, earlier);
  const revision = repository.commit({ 'a.yaml': 'b' });
  await mirrors.fetch(url, signal);
  git(['config', 'gc.autoPackLimit', '1']);

  expect(await mirrors.collectGarbage(signal)).toEqual([]);

  expect(git(['cat-file', '--batch-check=%(objecttype)'], `${old}\n${recent}\n${revision}\n`)).toBe(
    `${old} missing\nblob\ncommit`,
  );
  expect(globSync(join(directory, 'objects/??/*'))).toEqual([]);
});

it('discards a mirror whose stale lock no fetch would meet', async () => {
  const ref = 'refs/pull/1/head';
  repository.git('update-ref', ref, 'main');
  await mirrors.fetch(url, signal, { refs: [ref] });
  writeFileSync(join(directory, `${ref}.lock`), '');

  await expect(mirrors.deleteRefs(url, [ref], signal)).rejects.toThrow('lock');
  expect(existsSync(directory)).toBe(false);
});

it('lets a scan give up while it waits for the fetch of another, which hangs', async () => {
  const server = createServer(socket => socket.resume()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const silent = `http://127.0.0.1:${server.address().port}/fleet`;
  const first = new AbortController();
  const hanging = mirrors.fetch(silent, first.signal).catch(error => error.name);
  await once(server, 'connection');

  await expect(mirrors.fetch(silent, AbortSignal.timeout(50))).rejects.toMatchObject({
    name: 'TimeoutError',
  });

  first.abort();
  expect(await hanging).toBe('AbortError');
  server.close();
});
