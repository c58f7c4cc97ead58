import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TestRepository } from '@plumbline/sandbox';
import which from 'which';
import { fleet } from './__testUtils__/fleet';
import { startProcess } from './__testUtils__/startProcess';

jest.setTimeout(180_000);

const ADVICE = "Install Git 2.38 or later in the backend's image.";

describe('a backend that starts without git and helm', () => {
  const programs = mkdtempSync(join(tmpdir(), 'plumbline-programs-'));
  const git = join(programs, 'git');
  let repository;
  let backend;

  beforeAll(async () => {
    repository = new TestRepository(fleet);
    const prod = { repository: `file://${repository.path}`, path: 'clusters/prod' };
    backend = await startProcess({
      config: { plumbline: { clusters: { prod } } },
      env: { PATH: programs },
    });
  });

  afterAll(async () => {
    await Promise.all([backend?.stop(), repository.remove()]);
    rmSync(programs, { recursive: true });
  });

  it('logs what to install', async () => {
    expect(await backend.readLog()).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          level: 'error',
          message: `Nothing can be scanned: git is not on PATH. ${ADVICE}`,
        }),
        expect.objectContaining({
          level: 'warn',
          message: expect.stringContaining('helm is not on PATH'),
        }),
      ]),
    );
  });

  it('tells the pages that git is missing', async () => {
    expect((await backend.scan()).git).toMatchObject({
      status: 'failed',
      cause: `git is not on PATH. ${ADVICE}`,
    });
  });

  it('refuses a git that is too old', async () => {
    writeFileSync(git, '#!/bin/sh\necho git version 2.37.7\n', { mode: 0o755 });

    expect((await backend.scan()).git).toMatchObject({
      status: 'failed',
      cause: `Git 2.37.7 is too old. ${ADVICE}`,
    });
  });

  it('scans once git is installed, without a restart', async () => {
    rmSync(git);
    symlinkSync(which.sync('git'), git);

    expect((await backend.scan()).git.status).toBe('ok');
  });
});
