import {
  change,
  consequence,
  ownerRef,
  problem,
  pullRequest,
  removal,
} from '../__testUtils__/fixtures';
import { t } from '../__testUtils__/translate';
import { describeDoubts } from './doubts';
import { gravestFirst, headlineOf } from './pullRequests';

const broken = (...sides) => ({
  status: 'broken',
  highlights: [],
  problems: sides.map(side => problem(`no ${side}.yaml`, { side, owner: ownerRef() })),
});
const volume = removal('PersistentVolumeClaim', 'cache', true);

describe('describeDoubts', () => {
  it.each([
    [{}, []],
    [{ problems: [problem('Cannot comment', { severity: 'warning' })] }, []],
    [{ status: 'conflict' }, ['Has a conflict. These are its changes since it branched']],
    [{ status: 'fork', highlights: [] }, ['From a fork, not rendered']],
    [{ status: 'pending', highlights: [] }, ['Not rendered yet']],
    [{ highlights: [] }, ['May change this']],
    [{ problems: [problem('no a.yaml', { side: 'both' })] }, []],
    [{ problems: [problem('no a.yaml')] }, ['Only partly rendered: no a.yaml']],
    [broken('both', 'head'), ['Breaks shop/cart in prod: no head.yaml']],
    [broken('both'), ['Changes nothing that renders']],
    [
      broken('both', 'base'),
      ['Mends the render of shop/cart in prod. Its objects have nothing to be compared with'],
    ],
    ...['head', 'both'].map(side => [
      {
        problems: [problem('No DOMAN', { code: 'undefined-variable', severity: 'warning', side })],
      },
      side === 'head' ? ['No DOMAN'] : [],
    ]),
    ...[
      ['fetch-not-allowed', 'head'],
      ['fetch-failed', 'base'],
      ['not-compared', 'both'],
    ].map(([code, side]) => [
      { status: 'broken', problems: [problem('Not at hand', { code, side, owner: ownerRef() })] },
      ['Cannot be compared for shop/cart in prod: Not at hand'],
    ]),
    [
      { problems: [problem('?', { code: 'edit-unseen', severity: 'warning', owner: ownerRef() })] },
      ['May change more of shop/cart in prod than is known'],
    ],
    [
      {
        status: 'broken',
        problems: [...'abcdef'].map(name =>
          problem('No file', { side: 'head', owner: ownerRef(name) }),
        ),
      },
      ['Breaks shop/cart in a, shop/cart in b, shop/cart in c and 3 more: No file'],
    ],
    [
      {
        problems: [
          problem('No effect', { code: 'values-unused', severity: 'warning', side: 'head' }),
        ],
      },
      ['No effect'],
    ],
    [{ status: 'broken', problems: [problem('Timed out')] }, ['Could not be rendered: Timed out']],
    [
      { stale: true, problems: [problem('#41 has moved', { code: 'diff-pending' })] },
      ['Out of date: it or its target has moved, and is yet to be rendered'],
    ],
  ])('words case %#', (state, words) => {
    expect(describeDoubts(t, pullRequest(state)).map(({ text }) => text)).toEqual(words);
  });
});

describe('headlineOf', () => {
  it.each([
    [
      { highlights: [change(), change({ owner: ownerRef('staging') })], changeCount: 5 },
      'Deployment shop/cart runs image cart 1.4.2 → 1.5.0',
      'in prod and staging, and 3 more changes',
    ],
    [
      { highlights: [volume, change(), change({ owner: ownerRef('staging') })] },
      'Deletes PersistentVolumeClaim shop/cache and its data',
      'in prod, and 1 more change',
    ],
    [
      { highlights: [change(), volume] },
      'Deletes PersistentVolumeClaim shop/cache and its data',
      'in prod, and 1 more change',
    ],
    [
      {
        highlights: [
          change({
            consequences: [
              { ...consequence('Overwrites a live change', 'warning'), code: 'overwrites-drift' },
              { ...consequence('image cart 1.4.2 -> 1.5.0'), to: 'cart:1.5.0' },
            ],
          }),
        ],
      },
      'image cart 1.4.2 → 1.5.0, overwriting a live change',
      'in prod',
    ],
    [
      { highlights: [change({ action: 'added', fields: [], consequences: [] })] },
      'Adds Deployment cart',
      'in prod',
    ],
    [
      { highlights: [change({ action: 'moved', consequences: [consequence('Restarts it')] })] },
      'Moves Deployment cart to Kustomization shop/cart',
      'in prod',
    ],
  ])('tells the gravest thing, case %#', (state, text, scope) => {
    expect(headlineOf(t, pullRequest(state))).toMatchObject({ text, scope });
  });
});

describe('gravestFirst', () => {
  it('ranks a deletion and a broken head first, and one that only has a broken target last', () => {
    const pullRequests = [
      { highlights: [volume] },
      broken('head'),
      broken('both'),
      {},
      { draft: true },
    ].map((state, index) => pullRequest({ number: index + 1, ...state }));
    expect(gravestFirst(t, pullRequests).map(({ number }) => number)).toEqual([2, 1, 4, 5, 3]);
  });
});
