import * as fc from 'fast-check';
import leven from 'leven';
import { nearNames } from './nearNames';
import { ObjectIndex } from './ObjectIndex';
import { readSelector } from './Selector';

const text = (units, maxLength = 4) =>
  fc.array(fc.constantFrom(...units), { minLength: 1, maxLength }).map(parts => parts.join(''));
const name = text(['a', 'b', '-', '.']);
const objects = fc.array(
  fc.record({
    ref: fc.record({
      group: fc.constant('kustomize.toolkit.fluxcd.io'),
      kind: fc.constantFrom('Kustomization', 'a'),
      namespace: fc.constantFrom('', 'a', 'a-b'),
      name,
    }),
    unhashedName: fc.option(name, { nil: undefined }),
    file: text(['a', 'b', '-', '/', '.'], 6),
    labels: fc.dictionary(fc.constantFrom('a', 'b'), fc.constantFrom('', 'a', 'b')),
  }),
  { minLength: 20, maxLength: 40 },
);
const glob = text(['a', 'b', '-', '.', '/', '*', '**', '/*/', '**/'], 5);
const requirements = fc
  .array(
    fc.constantFrom('a', '!a', 'a=b', 'b==', 'b!=a', 'a in (a,b)', 'b in (a)', 'a notin (b)'),
    { minLength: 1, maxLength: 2 },
  )
  .map(String);

describe('ObjectIndex', () => {
  it.each([
    ['plumbline/objects', glob],
    ['plumbline/kustomizations', glob],
    ['plumbline/paths', glob],
    ['backstage.io/kubernetes-label-selector', requirements],
  ])('finds for %s what a walk over every object does', async (annotation, values) => {
    let found = 0;
    await fc.assert(
      fc.property(objects, values, (all, value) => {
        const metadata = { name: 'x', annotations: { [annotation]: value } };
        const { entries, kubernetes } = readSelector({ kind: 'Component', metadata });
        const search = kubernetes ?? entries[0];
        const expected = all.filter(search.selects);
        found += Number(expected.length > 0 && search.lookup.keys.length > 0);

        expect(ObjectIndex.of(all).find(search)).toEqual(expected);
      }),
      { seed: 1, numRuns: 500 },
    );
    expect(found).toBeGreaterThan(5);
  });

  it('tries a glob only on the objects that have its rarest word', () => {
    const all = Array.from({ length: 1000 }, (_, at) => ({ file: `apps/prod/app-${at}/a.yaml` }));
    const annotations = { 'plumbline/paths': 'apps/*/app-7/**' };
    const [entry] = readSelector({
      kind: 'Component',
      metadata: { name: 'x', annotations },
    }).entries;

    expect(ObjectIndex.of(all).lookUp(entry.lookup)).toEqual([all[7]]);
  });

  it('offers each name that is near, whatever its letters', async () => {
    const word = text([...'abcdefq1-'], 7);
    await fc.assert(
      fc.property(word, word, (wanted, other) => {
        const ref = { group: 'apps', kind: 'Deployment', namespace: 'a', name: other };
        const isNear =
          leven(wanted, other) <= (wanted.length < 5 ? 1 : 2) ||
          (other.length > 2 && wanted.includes(other)) ||
          (wanted.length > 2 && other.includes(wanted));

        expect(nearNames(wanted, ObjectIndex.of([{ ref }]))).toEqual(isNear ? [ref] : []);
      }),
      {
        seed: 1,
        numRuns: 3000,
        examples: [
          ['abcdefq', 'abc'],
          ['abc', 'abcdefq'],
        ],
      },
    );
  });
});
