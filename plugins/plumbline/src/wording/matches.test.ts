import { parse } from 'yaml';
import { cluster, matched, ownerRef, ref, scan } from '../__testUtils__/fixtures';
import { t } from '../__testUtils__/translate';
import { annotationFor, describeAbsences } from './matches';

const none = { status: 'none', nearNames: [] };
const texts = (...clusters) =>
  describeAbsences(t, clusters, { name: 'cart' }).map(({ text }) => text);

describe('describeAbsences', () => {
  it.each([
    [{ match: undefined, git: scan({ status: 'never' }) }, 'Waiting for the first scan.'],
    [
      { match: undefined, git: scan({ status: 'failed', cause: 'no such repository' }) },
      'Cannot read the repository: no such repository.',
    ],
    [{ match: none }, 'Nothing is named cart.'],
    [
      { match: { ...none, unrendered: { Kustomization: 2, HelmRelease: 1 } } },
      'Not found, but 2 Kustomizations and 1 HelmRelease did not render.',
    ],
    [
      { match: { status: 'bad-annotation', annotation: 'plumbline/objects', message: 'x is bad' } },
      'plumbline/objects: x is bad',
    ],
  ])('says for case %# why, once for all clusters', (state, text) => {
    expect(texts(cluster(state), cluster({ ...state, name: 'staging' }))).toEqual([text]);
  });

  it('offers an annotation for each candidate', () => {
    const candidates = [ownerRef(), ref('Deployment', 'cart', 'legacy')];
    expect(
      describeAbsences(t, [cluster({ match: { status: 'ambiguous', candidates } })], {
        name: 'cart',
      }),
    ).toEqual([
      {
        tone: 'warning',
        text: 'cart is in 2 namespaces.',
        annotations: [
          'plumbline/kustomizations: shop/cart',
          'plumbline/objects: Deployment/legacy/cart',
        ],
      },
    ]);
  });

  it('beside a match, names only the clusters that are in doubt', () => {
    expect(
      texts(
        cluster(),
        cluster({ name: 'dev', match: none }),
        cluster({ name: 'edge', match: { ...none, unrendered: { Kustomization: 1 } } }),
      ),
    ).toEqual(['edge: Not found, but 1 Kustomization did not render.']);
  });

  it('seeks it in the charts of another cluster only if it is a workload', () => {
    const edge = cluster({ name: 'edge', match: { ...none, unrendered: { HelmRelease: 9 } } });
    const asWorkload = cluster({ match: matched({ objects: [ref('Deployment', 'cart')] }) });

    expect(texts(cluster(), edge)).toEqual([]);
    expect(texts(asWorkload, edge)).toEqual([
      'edge: Not found, but 9 HelmReleases did not render.',
    ]);
  });
});

describe('annotationFor', () => {
  it.each(['cart', 'a #b', 'a: b', 'a\nplumbline/clusters: prod'])(
    'keeps the name %j within one annotation',
    name => {
      expect(parse(annotationFor(ref('Role', name)))).toEqual({
        'plumbline/objects': `Role/shop/${name}`,
      });
    },
  );
});
