import { didYouMean } from './didYouMean';

const KNOWN = ['main', 'origin/main', 'origin/release', 'upstream/release', 'v1', 'HEAD'];

describe('didYouMean', () => {
  it.each([
    ['mian', 'Did you mean main?'],
    ['head', 'Did you mean HEAD?'],
    ['orgin/main', 'Did you mean origin/main?'],
    ['release', 'Did you mean origin/release or upstream/release?'],
    ['qa', undefined],
    ['feature', undefined],
  ])('answers %s with: %s', (typed, hint) => {
    expect(didYouMean(typed, KNOWN)).toBe(hint);
  });
});
