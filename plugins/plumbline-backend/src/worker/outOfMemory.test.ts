import { outOfMemory } from './outOfMemory';

it.each([
  [['', '--no-node-snapshot'], 'the 2048 MiB of plumbline.workers.memory'],
  [['--no-node-snapshot --max-old-space-size=110'], '--max-old-space-size=110 allows'],
  [['--max-old-space-size=110', '--max_old_space_size=200'], '--max_old_space_size=200 allows'],
])('names the limit that holds under the flags %j', (flags, limit) => {
  expect(outOfMemory(2048, flags).message).toContain(limit);
});
