import { RateLimits } from './RateLimits';

it('keeps a pause when a request that was under way is asked for a shorter one', () => {
  const limits = new RateLimits();
  const end = limits.pause('Bearer a', 600);

  expect(limits.pause('Bearer a', 0)).toEqual(end);
  expect(limits.pausedUntil('Bearer a')).toEqual(end);
});

it('lets another login go on', () => {
  const limits = new RateLimits();
  limits.pause('Bearer a', 600);

  expect(limits.pausedUntil('Bearer b')).toBeUndefined();
});
