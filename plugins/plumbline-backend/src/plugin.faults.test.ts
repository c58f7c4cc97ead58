/* eslint jest/expect-expect: ["warn", { "assertFunctionNames": ["expect*"] }] */
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TestRepository } from '@plumbline/sandbox';
import { cartOverlay, fleet } from './__testUtils__/fleet';
import { component } from './__testUtils__/startPlugin';
import { startProcess } from './__testUtils__/startProcess';

jest.setTimeout(180_000);

const MIB = 2 ** 20;

describe('a backend on SQLite', () => {
  let repository;
  let backend;
  let tag = 0;

  const mirror = () => globSync(join(backend.folder, 'cache', 'plumbline-mirrors-*', '*'))[0];
  const image = async () => (await backend.workloadOf('cart')).image;
  const release = (files = {}) =>
    repository.commit({ 'overlays/cart/kustomization.yaml': cartOverlay(`v${++tag}`), ...files });
  const plant = fault => writeFileSync(join(backend.folder, 'fault'), fault);
  const configMap = (name, data) =>
    JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });

  async function expectRecovery() {
    expect(await backend.scan()).toMatchObject({
      git: { status: 'ok' },
      revision: repository.git('rev-parse', 'main'),
      counts: { failedOwners: 0 },
    });
    expect(await image()).toBe(`cart:v${tag}`);
  }

  /** The next scan fails, and the last result stays, marked as not the whole truth. */
  async function expectFailure(cause) {
    const before = await image();

    expect((await backend.scan()).git).toMatchObject({
      status: 'failed',
      cause: expect.stringMatching(cause),
    });
    expect(await image()).toBe(before);
    expect((await backend.client.listObjects()).complete).toBe(false);
  }

  /** Writes past this size then fail, for it and for its children, as they do on a full disk. */
  const limitFiles = bytes =>
    execFileSync('prlimit', [`--pid=${backend.server.pid}`, `--fsize=${bytes}:`]);

  beforeAll(async () => {
    repository = new TestRepository(fleet);
    const plumbline = {
      clusters: { prod: { repository: `file://${repository.path}`, path: 'clusters/prod' } },
      schedule: { takeOverAfter: { seconds: 2 } },
      workers: { memory: 48 },
    };
    backend = await startProcess({
      config: { plumbline },
      entities: [component('cart')],
      env: { NODE_OPTIONS: `--require "${require.resolve('./__testUtils__/plantFault.js')}"` },
    });
    await backend.settled();
  });
  afterAll(() => Promise.all([backend?.stop(), repository?.remove()]));

  it.each([
    ['deleted', () => rmSync(mirror(), { recursive: true })],
    ['left locked', () => writeFileSync(join(mirror(), 'refs/heads/main.lock'), '')],
    ['without its objects', () => rmSync(join(mirror(), 'objects/pack'), { recursive: true })],
  ])('scans as ever with a mirror that is %s', async (_, damage) => {
    damage();
    release();

    await expectRecovery();
  });

  it('blames no owner for a file that is corrupt in its mirror, and recovers with no new commit', async () => {
    // Fetched, but read by no render so far.
    const noise = configMap('noise', { text: randomBytes(20_000).toString('hex') });
    repository.commitOn('next', { 'clusters/prod/noise.yaml': noise });
    const packs = () => globSync(join(mirror(), 'objects/pack/*.pack'));
    const older = packs();
    await backend.scan();
    const pack = packs().find(it => !older.includes(it));
    chmodSync(pack, 0o600);
    writeFileSync(pack, readFileSync(pack).fill(0, 10_000, 10_100));
    repository.git('merge', 'next');

    await expectFailure('The mirror of the repository is damaged');
    await expectRecovery();
  });

  it.each([
    ['thread', 'The thread has crashed'],
    ['git', /^git \S+ failed/],
  ])('fails only the scan whose %s dies in mid-render', async (victim, cause) => {
    release();
    plant(victim);

    await expectFailure(cause);
    await expectRecovery();
  });

  it('ends the scan that it was killed in, once it is started again', async () => {
    release();
    plant('backend');
    await backend.client.requestScan({ cluster: 'prod' }).catch(() => {});
    await backend.server.exited();
    await backend.server.start();
    await backend.settled();

    expect(await image()).toBe(`cart:v${tag}`);
    expect(JSON.stringify(await backend.readLog())).toMatch(
      /The scan of \S+:\/\/\S+ gives no sign of life/,
    );
  });

  it('outlives a worker that runs out of memory, and says what to raise', async () => {
    const lists = Array.from({ length: 250_000 }, (_, at) => ({ at }));
    const huge = { apiVersion: 'a.io/v1', kind: 'A', metadata: { name: 'huge' }, lists };
    release({ 'clusters/prod/huge.yaml': JSON.stringify(huge) });
    await expectFailure('48 MiB of plumbline.workers.memory');

    release({ 'clusters/prod/huge.yaml': null });
    await expectRecovery();
  });

  it('keeps no part of a fetch that the disk has no room for', async () => {
    release({ 'large.bin': randomBytes(2 * MIB) });
    limitFiles(MIB);
    await expectFailure('files that this process may write');
    expect(globSync(join(mirror(), 'objects/pack/tmp_*'))).toEqual([]);

    limitFiles('unlimited');
    await expectRecovery();
  });

  it('keeps no part of a result that the disk has no room for', async () => {
    const names = Array.from({ length: 30 }, (_, at) => `wide-${at}`);
    const wide = names.map(name => configMap(name, { text: 'word '.repeat(20_000) }));
    release({ 'clusters/prod/wide.yaml': wide.join('\n---\n') });
    limitFiles(MIB);
    await expectFailure(/^The database failed: .{1,100}$/);

    limitFiles('unlimited');
    await expectRecovery();
  });
});
