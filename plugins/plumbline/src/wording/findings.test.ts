import { finding } from '../__testUtils__/fixtures';
import { t } from '../__testUtils__/translate';
import { describeFate } from './findings';

describe('describeFate', () => {
  it.each([
    [{ reverts: true }, '1h', 'Flux reverts this within 1 h.'],
    [{ reverts: true }, '90m0s', 'Flux reverts this within 1 h 30 min.'],
    [{ reverts: true }, '1500ms', 'Flux reverts this within 2 s.'],
    [{ reverts: true }, '${INTERVAL}', 'Flux reverts this at its next run.'],
    [{ reverts: true }, undefined, 'Flux reverts this at its next run.'],
    [{ reverts: false }, '1h', 'Flux will not revert this.'],
    [
      { reverts: false, suspended: true },
      '1h',
      'It stays while Flux is suspended, and resuming may revert it.',
    ],
    [{ reverts: undefined }, '1h', undefined],
  ])('says of %j, with the interval %s: %s', (state, interval, words) => {
    expect(describeFate(t, finding({ ...state, interval }))).toBe(words);
  });
});
