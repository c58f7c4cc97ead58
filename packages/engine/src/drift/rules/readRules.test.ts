import { formatFieldPath } from '@plumbline/model';
import * as fc from 'fast-check';
import { fitsWildcards } from '../wildcards';
import { PRESETS } from './presets';
import { readRules } from './readRules';

const FINDING = {
  owner: { cluster: 'prod-eu' },
  object: { group: 'apps', kind: 'Deployment', namespace: 'shop', name: 'cart' },
  kind: 'undeclared',
  path: 'spec.template.spec.containers[name=app].ports[containerPort=53,protocol=UDP]',
  manager: 'kubectl-edit',
};

function holds(rule, finding = {}) {
  const { rules, mistakes } = readRules([{ reason: 'By design', ...rule }]);
  expect(mistakes).toEqual([]);
  return rules.holding({ ...FINDING, ...finding }) !== undefined;
}

describe('a rule', () => {
  it.each([
    [
      'objects',
      ['Deployment/shop/*', '*/*/cart', 'Deployment/**', '**'],
      ['Deployment/*/car', 'Deployment//cart', 'Service/**'],
    ],
    ['managers', ['kubectl*', 'kubectl-edit'], ['kubectl', 'unknown']],
    ['clusters', ['prod-*'], ['prod']],
    ['findings', ['undeclared'], ['changed']],
    [
      'paths',
      [
        'spec',
        'spec.*.spec.containers[*].ports',
        '**.ports[containerPort=53]',
        '**.containers[name=a*]',
      ],
      [
        'spec.temp',
        'template',
        '**.ports[protocol=TCP]',
        '**.containers.app',
        `${FINDING.path}.hostPort`,
      ],
    ],
  ])('fits by %s', (key, fitting, others) => {
    const fits = entry => holds({ objects: ['**'], [key]: [entry] });
    expect([...fitting, ...others].filter(fits)).toEqual(fitting);
  });

  it('needs all its keys to fit', () => {
    expect(holds({ paths: ['spec'], managers: ['other', 'kubectl-edit'] })).toBe(true);
    expect(holds({ paths: ['spec'], managers: ['other'] })).toBe(false);
  });

  it('holds a lost object back only when it names no path', () => {
    const lost = { kind: 'missing', path: undefined, manager: undefined };
    expect([holds({ objects: ['**'] }, lost), holds({ paths: ['**'] }, lost)]).toEqual([
      true,
      false,
    ]);
  });

  it('names a generated object without its hash', () => {
    const object = { ...FINDING.object, name: 'cart-g2t5k7m9bd' };
    expect(holds({ objects: ['Deployment/shop/cart'] }, { object })).toBe(true);
  });

  it("takes any finding's path as it is shown", async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a.[]*"\\=, $') });
    const segment = fc.oneof(text, fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 2 }));
    await fc.assert(
      fc.property(fc.array(segment, { minLength: 1, maxLength: 4 }), segments => {
        const path = formatFieldPath(segments);
        expect(holds({ paths: [path] }, { path })).toBe(true);
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  it.each([
    [{ paths: ['spec'] }, ['reason'], 'must say why'],
    [{ reason: 'a', clusters: ['prod'] }, [], 'needs objects, paths or managers'],
    [{ reason: 'a', path: ['spec'] }, ['path'], 'is not a known key'],
    [{ reason: 'a', paths: 'spec' }, ['paths'], 'must be a list'],
    [{ reason: 'a', paths: [] }, ['paths'], 'is empty'],
    [{ reason: 'a', paths: ['/spec/replicas'] }, ['paths', 0], 'must be a field path'],
    [{ reason: 'a', objects: ['shop/cart'] }, ['objects', 0], 'must be Kind/namespace/name'],
    [{ reason: 'a', objects: ['deployment/shop/cart'] }, ['objects', 0], 'must be Kind/'],
    [{ preset: 'constructor' }, ['preset'], 'must be one of autoscalers'],
    ['autoscalers', [], 'must be a map with a reason, or with a preset'],
  ])('with a mistake holds nothing back, and costs the others nothing: %j', (rule, path, fault) => {
    const { rules, mistakes } = readRules([rule, { reason: 'Good', paths: ['spec'] }]);
    expect(mistakes).toEqual([{ path: [0, ...path], fault: expect.stringContaining(fault) }]);
    expect(rules.holding(FINDING)).toEqual({ reason: 'Good' });
  });
});

describe('a preset', () => {
  it('is rules that a user could have written', () => {
    expect(readRules(Object.values(PRESETS).flat()).mistakes).toEqual([]);
  });

  it('can be kept to some clusters and objects', () => {
    const scaled = { ...FINDING, path: 'spec.replicas', manager: 'keda' };
    const holding = use => readRules([{ preset: 'autoscalers', ...use }]).rules.holding(scaled);
    expect(holding({ clusters: ['prod-*'] })).toMatchObject({ preset: 'autoscalers' });
    expect(holding({ clusters: ['staging'] })).toBeUndefined();
    expect(holding({ objects: ['*/pay/*'] })).toBeUndefined();
  });
});

describe('wildcards', () => {
  it('mean what the regular expression would', async () => {
    const text = letters => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
    await fc.assert(
      fc.property(text('ab*'), text('ab*'), (pattern, name) => {
        const expected = new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(name);
        expect(fitsWildcards(pattern, name)).toBe(expected);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
