import { isPlumblineAvailable } from './isPlumblineAvailable';

describe('isPlumblineAvailable', () => {
  it.each([
    ['Component', undefined, true],
    ['Resource', {}, true],
    ['System', {}, true],
    ['Domain', {}, true],
    ['Group', {}, true],
    ['User', {}, true],
    ['API', {}, false],
    ['API', { 'plumbline/kustomizations': 'shop/*' }, true],
    ['Component', { 'plumbline/objects': 'none' }, false],
  ])('for a %s with %j is %s', (kind, annotations, shown) => {
    expect(isPlumblineAvailable({ kind, metadata: { name: 'cart', annotations } })).toBe(shown);
  });
});
