import { OpaqueValue } from '../../secrets/OpaqueValue';
import { UNKNOWN_SUFFIX } from '../../secrets/unknownSuffixes';
import { withRealSuffixes } from './realSuffixes';

const name = new OpaqueValue(`db${UNKNOWN_SUFFIX}`, {
  unknown: 'hash',
  fragments: [UNKNOWN_SUFFIX],
});
const object = { metadata: { namespace: 'shop', name }, uses: name };
const secret = (text, namespace = 'shop') => ({
  ref: { group: '', kind: 'Secret', namespace, name: text },
});

describe('a suffix that cannot be known', () => {
  const real = 'db-2456789bcd';

  it('is the one in the inventory, for that name and namespace', () => {
    const inventory = [secret('old-db-fffffffff2'), secret('db-ggggggggg2', 'bar'), secret(real)];

    expect(withRealSuffixes(object, inventory, true)).toEqual({
      metadata: { namespace: 'shop', name: real },
      uses: real,
    });
  });

  it('stays unknown where the inventory has two, and in references while another commit is applied', () => {
    expect(withRealSuffixes(object, [secret(real), secret('db-ggggggggg2')], true)).toBe(object);
    expect(withRealSuffixes(object, [secret(real)], false)).toMatchObject({
      metadata: { name: real },
      uses: expect.any(OpaqueValue),
    });
  });
});
