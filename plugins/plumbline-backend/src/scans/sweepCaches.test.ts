import { existsSync, mkdirSync, mkdtempSync, rmSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createMockDirectory } from '@backstage/backend-test-utils';
import { sweepCaches } from './sweepCaches';

const HOUR = 3_600_000;
const folder = createMockDirectory();

it('deletes what has long been unused, and the oldest downloads past the bound, but none in use', async () => {
  const hoursIdle = {
    'mirrors/read': 24,
    'mirrors/forgotten': 200,
    'downloads/in-use': 0,
    'downloads/recent': 1,
    'downloads/older': 2,
    'downloads/forgotten': 200,
  };
  folder.setContent(Object.fromEntries(Object.keys(hoursIdle).map(path => [path, '12345'])));
  for (const [path, hours] of Object.entries(hoursIdle)) {
    const time = new Date(Date.now() - hours * HOUR);
    utimesSync(folder.resolve(path), time, time);
  }
  const scan = { frequency: 300_000, timeout: 600_000 };
  const settings = {
    cacheFolder: folder.path,
    mirrorFolder: folder.resolve('mirrors'),
    schedule: { git: scan, drift: scan },
  };
  const left = async maxBytes => {
    await sweepCaches(settings, maxBytes);
    return Object.values(folder.content()).flatMap(Object.keys).sort();
  };

  expect(await left(100)).toEqual(['in-use', 'older', 'read', 'recent']);
  expect(await left(10)).toEqual(['in-use', 'read', 'recent']);
  expect(await left(1)).toEqual(['in-use', 'read']);
});

it('deletes what an ended thread or process left behind, but not what one is working in', async () => {
  const settings = {
    cacheFolder: folder.path,
    mirrorFolder: folder.resolve('mirrors'),
    schedule: { git: { frequency: 1, timeout: HOUR }, drift: { frequency: 1, timeout: HOUR } },
  };
  const [helm, runningHelm] = [1, 2].map(() => mkdtempSync(join(tmpdir(), 'plumbline-helm-')));
  const [draft, runningDraft] = ['a', 'b'].map(it => folder.resolve(`mirrors/${it}.draft`));
  [draft, runningDraft].forEach(path => mkdirSync(path, { recursive: true }));
  const earlier = new Date(Date.now() - 2 * HOUR);
  [helm, draft].forEach(path => utimesSync(path, earlier, earlier));

  await sweepCaches(settings);

  expect([helm, runningHelm, draft, runningDraft].filter(existsSync)).toEqual([
    runningHelm,
    runningDraft,
  ]);
  rmSync(runningHelm, { recursive: true });
});
