import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fleet } from '../__testUtils__/fleet';
import { GitRepository } from './GitRepository';
import { repositoryKey, withoutCredentials } from './remoteUrl';

let directory;
beforeEach(() => (directory = mkdtempSync(join(tmpdir(), 'plumbline-mirror-'))));
afterEach(() => rmSync(directory, { recursive: true }));

describe('the working tree of a clone', () => {
  it('is read without running a hook, or writing a part of a split index', async () => {
    const { git, repository } = await fleet({ 'a.yaml': 'a' });
    git.git('config', 'core.splitIndex', 'true');
    git.git('update-index', '--split-index');
    git.git('config', 'core.hooksPath', directory);
    writeFileSync(join(directory, 'post-index-change'), '#!/bin/sh\n: > .git/hooked\n', {
      mode: 0o755,
    });
    git.write({ 'b.yaml': 'b' });
    const before = readdirSync(join(git.path, '.git'));

    const snapshot = await repository.snapshotOfTree(await repository.commitWorkingTree());
    expect([...snapshot.files.keys()]).toEqual(['a.yaml', 'b.yaml']);
    expect(readdirSync(join(git.path, '.git'))).toEqual(before);
  });

  it.each(['--no-checkout', '--bare'])('is not taken for empty after clone %s', async flag => {
    const { git } = await fleet({ 'a.yaml': 'a' });
    git.git('clone', '--quiet', flag, '.', directory);
    const clone = await GitRepository.open(directory);

    await expect(clone.commitWorkingTree()).rejects.toThrow('has no files checked out');
    clone.close();
  });
});

describe('a mirror', () => {
  it('follows the default branch, a force push and a deleted branch, and fetches the refs that exist', async () => {
    const { git } = await fleet({ 'a b/ü\n.yaml': 'one', 'large.bin': Buffer.alloc(9 << 20, 1) });
    git.git('branch', '--move', 'trunk');
    git.git('update-ref', 'refs/pull/1/head', git.commitOn('side', { 'b.yaml': 'b' }));
    const mirror = await GitRepository.mirror({ url: git.path, directory });
    await mirror.fetch({ refs: ['refs/pull/1/head', 'refs/pull/2/head'] });
    expect(await mirror.defaultBranch()).toBe('trunk');
    expect(await mirror.resolve('refs/pull/1/head')).toBe(git.git('rev-parse', 'side'));

    git.write({ 'a b/ü\n.yaml': 'two' });
    git.git('commit', '--all', '--amend', '--no-edit');
    git.git('branch', '-D', 'side');
    await mirror.fetch();
    const snapshot = await mirror.snapshot('trunk');
    expect([String(snapshot.read('a b/ü\n.yaml')), snapshot.read('large.bin').length]).toEqual([
      'two',
      9 << 20,
    ]);
    expect(await mirror.resolve('side')).toBeUndefined();
  });

  it('sends its credentials as a header, and keeps them out of errors and files', async () => {
    const seen = [];
    const server = createServer((request, response) => {
      seen.push(request.headers.authorization);
      response.writeHead(404).end();
    });
    await new Promise(resolve => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${server.address().port}/fleet.git`;
    const mirror = await GitRepository.mirror({ url, directory, authorization: 'token quince' });
    const error = await mirror.fetch().catch(thrown => thrown);
    server.close();
    expect(seen).toEqual(['token quince']);
    expect(error.message).toContain('not found');
    expect(error.message).not.toContain('quince');
    expect(readdirSync(directory)).toEqual([]);
  });

  it('does not take its credentials along a redirect', async () => {
    const seen = [];
    const server = createServer((request, response) => {
      seen.push(request.url);
      response.writeHead(301, { location: request.url.replace('fleet', 'moved') }).end();
    });
    await new Promise(resolve => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${server.address().port}/fleet.git`;
    const mirror = await GitRepository.mirror({ url, directory, authorization: 'token quince' });
    const error = await mirror.fetch().catch(thrown => thrown);
    server.close();
    expect([seen.length, error.message]).toEqual([1, expect.stringContaining('has moved to')]);
  });
});

describe('a clone', () => {
  it('takes a revision that looks like a flag for a name', async () => {
    const { repository } = await fleet({ 'a.yaml': '' });
    await expect(repository.snapshot('--all')).rejects.toMatchObject({
      problem: { code: 'revision-missing' },
    });
  });

  it('is known by its remote as insteadOf rewrites it, too', async () => {
    const { git } = await fleet({ 'a.yaml': 'a' });
    git.git('remote', 'add', 'short', 'forge:acme/shop');
    git.git('config', 'url.https://other.invalid/.insteadOf', 'forge:');
    git.git('config', 'url.https://forge.invalid/acme/.insteadOf', 'forge:acme/');
    const clone = await GitRepository.open(git.path);
    expect(clone.isAt('https://forge.invalid/acme/shop.git')).toBe(true);
    expect(clone.isAt('https://other.invalid/acme/shop.git')).toBe(false);
  });

  it('is refused where there is none', async () => {
    await expect(GitRepository.open(directory)).rejects.toMatchObject({
      problem: { code: 'not-a-repository' },
    });
  });
});

describe('a remote URL', () => {
  it.each([
    'ssh://git@git.example.com:2222/acme/fleet',
    'git@git.example.com:acme/fleet.git',
    'https://u:p@Git.Example.com/acme/fleet/',
  ])('is the same repository as %s', url => {
    expect(repositoryKey(url)).toBe(repositoryKey('https://git.example.com/acme/fleet.git'));
    expect(repositoryKey(url)).not.toBe(repositoryKey('https://git.example.com/acme/fleet-two'));
  });

  it("is the same on GitHub's host for SSH over port 443", () => {
    expect(repositoryKey('ssh://git@ssh.github.com:443/acme/fleet.git')).toBe(
      repositoryKey('https://github.com/acme/fleet'),
    );
  });

  it('is shown without its token', () => {
    expect(withoutCredentials('https://ci:p@ss@git.example.com/a/b')).toBe(
      'https://git.example.com/a/b',
    );
  });
});
