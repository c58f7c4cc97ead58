import { utimesSync } from 'node:fs';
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
