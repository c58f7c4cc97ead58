import { matchEntity } from './matchEntity';
import { nearNames } from './nearNames';
import { indexObjects } from './ObjectIndex';
import { readSelector } from './Selector';

const GROUPS = {
  Kustomization: 'kustomize.toolkit.fluxcd.io',
  HelmRelease: 'helm.toolkit.fluxcd.io',
  OCIRepository: 'source.toolkit.fluxcd.io',
  Deployment: 'apps',
};
const ref = text => {
  const [kind, namespace, name] = text.split('/');
  return { group: GROUPS[kind] ?? '', kind, namespace, name };
};
const owner = name => ({ cluster: 'prod', ...ref(`Kustomization/flux/${name}`) });
const object = (text, by, facts = {}) => ({ text, ref: ref(text), owner: owner(by), ...facts });

const objects = [
  object('Kustomization/flux/cart', 'root'),
  object('Kustomization/flux/team', 'root'),
  object('Namespace//shop', 'root'),
  object('Deployment/shop/cart', 'cart'),
  object('Kustomization/flux/cart-db', 'cart'),
  object('Service/shop/db', 'cart-db', { file: 'apps/db/service.yaml' }),
  object('HelmRelease/shop/search', 'team', {
    uses: [ref('OCIRepository/flux/chart'), ref('Secret/shop/values')],
  }),
  object('Deployment/other/search', 'team'),
  object('OCIRepository/flux/chart', 'root'),
  object('Secret/shop/values', 'root'),
  object('Deployment/shop/mail', 'team', {
    labels: { 'backstage.io/kubernetes-id': 'post', tier: 'web' },
    uses: [ref('ConfigMap/shop/mail-2456789bcd'), ref('Secret/shop/values')],
  }),
  object('ConfigMap/shop/mail-2456789bcd', 'team', { unhashedName: 'mail' }),
  object('Deployment/a/twin', 'team', { labels: { tier: 'db' } }),
  object('Deployment/b/twin', 'team', { labels: { tier: 'db' } }),
];
const index = indexObjects(objects, [
  { ref: owner('root') },
  { ref: owner('cart'), parent: owner('root') },
  { ref: owner('team'), parent: owner('root') },
  { ref: owner('cart-db'), parent: owner('cart') },
]);
const selector = (name, annotations = {}, kind = 'Component') =>
  readSelector({ kind, metadata: { name, annotations } });
const cluster = { name: 'prod' };
const match = (name, annotations) => matchEntity(selector(name, annotations), index, { cluster });
const selected = ({ selection }) =>
  objects
    .filter(item => selection.has({ owner: item.owner, object: item.ref }))
    .map(({ text }) => text);

const CART = [
  'Kustomization/flux/cart',
  'Deployment/shop/cart',
  'Kustomization/flux/cart-db',
  'Service/shop/db',
];
const MAIL = ['Deployment/shop/mail', 'ConfigMap/shop/mail-2456789bcd'];

describe('matchEntity', () => {
  it('takes a part for absent if one of its entries selects nothing', () => {
    const parts = [
      selector('whole', { 'plumbline/kustomizations': 'flux/cart' }),
      selector('half', { 'plumbline/kustomizations': 'flux/cart, flux/absent' }),
    ];
    const result = matchEntity(selector('shop', {}, 'System'), index, { cluster, parts });

    expect(result.absentParts).toEqual(['component:default/half']);
  });

  it.each([
    [{ 'plumbline/kustomizations': '*/cart' }, CART],
    [{ 'plumbline/objects': 'ConfigMap/shop/mail, **/mail' }, MAIL],
  ])('finds the names of %j without a walk over all objects', (annotations, expected) => {
    const result = matchEntity(selector('any', annotations), index, { cluster });

    expect(selected(result)).toEqual(expected);
    expect(result.lookups.filter(({ keys }) => keys.length === 0)).toEqual([]);
  });

  it.each([
    ['Cart', {}, 'name', CART],
    [
      'search',
      {},
      'name',
      ['HelmRelease/shop/search', 'OCIRepository/flux/chart', 'Secret/shop/values'],
    ],
    ['mail', {}, 'name', MAIL],
    ['twin', { 'backstage.io/kubernetes-namespace': 'b' }, 'name', ['Deployment/b/twin']],
    ['cart', { 'backstage.io/kubernetes-id': 'nothing' }, 'name', CART],
    ['cart', { 'backstage.io/kubernetes-id': 'post' }, 'kubernetes-annotation', MAIL],
    [
      'cart',
      { 'backstage.io/kubernetes-label-selector': 'tier in (web, db), tier!=db, !a' },
      'kubernetes-annotation',
      MAIL,
    ],
    [
      'cart',
      {
        'backstage.io/kubernetes-label-selector': 'tier',
        'backstage.io/kubernetes-namespace': 'a',
      },
      'kubernetes-annotation',
      ['Deployment/a/twin'],
    ],
    [
      'mail',
      { 'plumbline/kustomizations': 'flux/cart', 'backstage.io/kubernetes-id': 'post' },
      'annotation',
      CART,
    ],
    [
      'cart',
      { 'plumbline/kustomizations': 'flux/root' },
      'annotation',
      objects.map(({ text }) => text),
    ],
    [
      'cart',
      { 'plumbline/objects': 'ConfigMap/*/mail, Namespace//shop,', 'plumbline/paths': './apps/**' },
      'annotation',
      ['Namespace//shop', 'Service/shop/db', MAIL[1]],
    ],
  ])('matches %s with %j by %s', (name, annotations, by, expected) => {
    const result = match(name, annotations);

    expect(result.outcome).toMatchObject({ status: 'matched', by });
    expect(selected(result)).toEqual(expected);
  });

  it.each([
    ['db', {}, { status: 'none' }],
    ['cart', { 'plumbline/objects': 'Deployment/shop/absent' }, { status: 'none' }],
    ['cart', { 'plumbline/objects': 'none' }, { status: 'opted-out' }],
    ['twin', {}, { status: 'ambiguous', candidates: [{ namespace: 'a' }, { namespace: 'b' }] }],
    [
      'cart',
      { 'plumbline/objects': 'shop/cart' },
      {
        status: 'bad-annotation',
        message: 'shop/cart is invalid. Write it as Kind/namespace/name.',
      },
    ],
    [
      'cart',
      { 'plumbline/paths': ' ' },
      { status: 'bad-annotation', annotation: 'plumbline/paths' },
    ],
    ['cart', { 'plumbline/paths': '*'.repeat(5000) }, { status: 'bad-annotation' }],
    ['cart', { 'backstage.io/kubernetes-label-selector': 'a in b' }, { status: 'bad-annotation' }],
  ])('selects nothing for %s, case %#', (name, annotations, outcome) => {
    expect(match(name, annotations).outcome).toMatchObject(outcome);
    expect(selected(match(name, annotations))).toEqual([]);
  });

  it('says which annotation matched, and what it selected', () => {
    const used = { 'plumbline/objects': 'Deployment/shop/mail' };

    expect(match('post', { ...used, 'plumbline/paths': 'absent/**' }).outcome).toEqual({
      status: 'matched',
      by: 'annotation',
      annotations: used,
      objects: [ref('Deployment/shop/mail')],
    });
  });

  it('gives a System what its parts match, and nothing for its own name', () => {
    const parts = [
      selector('mail'),
      selector('twin'),
      selector('search', { 'plumbline/clusters': 'dev' }),
    ];
    const result = matchEntity(selector('cart', {}, 'System'), index, { cluster, parts });

    expect(selected(result)).toEqual(MAIL);
    expect(result.outcome.by).toBe('parts');
    expect(result.doubtfulParts).toEqual(['component:default/twin']);
  });

  it('says that a Kustomization deploys the entity of its name, and its parent does not', () => {
    const { selection } = match('cart');

    expect(
      ['root', 'cart', 'cart-db', 'team'].filter(name => selection.isDeployedBy(owner(name))),
    ).toEqual(['cart', 'cart-db']);
  });

  it('holds what is left over, and other hash suffixes', () => {
    const has = (name, text, by) =>
      match(name).selection.has({ owner: owner(by), object: ref(text) });

    expect(has('cart', 'Service/shop/orphan', 'cart')).toBe(true);
    expect(has('mail', 'ConfigMap/shop/mail-bbbbbbbbbb', 'team')).toBe(true);
    expect(has('mail', 'Service/shop/orphan', 'team')).toBe(false);
  });

  it('offers near names, the closest first', () => {
    expect(nearNames('cart-dbs', index).map(({ name }) => name)).toEqual(['cart-db', 'cart']);
    expect(nearNames('billing', index)).toEqual([]);
  });
});

describe('what a chart makes', () => {
  const release = { cluster: 'prod', ...ref('HelmRelease/shop/stack') };
  const made = (text, facts = {}) => object(text, '', { owner: release, ...facts });
  const all = [
    object('Kustomization/flux/team', 'root'),
    object('HelmRelease/shop/stack', 'team', { uses: [ref('ConfigMap/shop/values')] }),
    object('ConfigMap/shop/values', 'team'),
    object('Secret/shop/login', 'team'),
    object('Deployment/shop/other', 'team'),
    made('Deployment/shop/board', { labels: { app: 'board' }, uses: [ref('Secret/shop/login')] }),
    made('Service/shop/board'),
  ];
  const inCharts = (name, annotations) => {
    const { selection } = matchEntity(selector(name, annotations), indexObjects(all, []), {
      cluster,
    });
    expect([owner('team'), release].filter(it => !selection.isDeployedBy(it))).toEqual([]);
    return all.filter(it => selection.has({ ...it, object: it.ref })).map(({ text }) => text);
  };

  it.each([
    ['stack', {}],
    ['board', {}],
    ['x', { 'backstage.io/kubernetes-label-selector': 'app=board' }],
  ])('comes whole, with its release and values, for %s with %j', (name, annotations) => {
    expect(inCharts(name, annotations)).toEqual([
      'HelmRelease/shop/stack',
      'ConfigMap/shop/values',
      'Secret/shop/login',
      'Deployment/shop/board',
      'Service/shop/board',
    ]);
  });

  it('comes with a Kustomization that is taken whole', () => {
    expect(inCharts('team', {})).toHaveLength(all.length);
  });

  it('can be picked from with our own annotation', () => {
    expect(inCharts('x', { 'plumbline/objects': 'Deployment/shop/board' })).toEqual([
      'Secret/shop/login',
      'Deployment/shop/board',
    ]);
  });
});
