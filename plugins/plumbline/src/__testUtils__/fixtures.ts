import { ResponseError } from '@backstage/errors';

export const minutesAgo = minutes => new Date(Date.now() - minutes * 60_000).toISOString();

export const ref = (kind, name, namespace = 'shop') => ({ group: '', kind, namespace, name });

export const ownerRef = (cluster = 'prod', name = 'cart', namespace = 'shop') => ({
  ...ref('Kustomization', name, namespace),
  group: 'kustomize.toolkit.fluxcd.io',
  cluster,
});

export const origin = (file, line) => ({
  repository: 'https://git.example.com/acme/fleet',
  file,
  line,
  url: `https://git.example.com/acme/fleet/src/${file}#L${line}`,
});

export const problem = (message, rest = {}) => ({
  code: 'some-problem',
  severity: 'error',
  message,
  ...rest,
});

export const scan = (rest = {}) => ({
  status: 'ok',
  scanning: false,
  stale: false,
  lastSuccessAt: minutesAgo(2),
  ...rest,
});

export const matched = (rest = {}) => ({
  status: 'matched',
  by: 'name',
  annotations: {},
  objects: [ref('Kustomization', 'cart')],
  ...rest,
});

export const cluster = ({ counts = {}, ...rest } = {}) => ({
  name: 'prod',
  repository: 'https://git.example.com/acme/fleet',
  branch: 'main',
  path: 'clusters/prod',
  revision: '3f2a1c9'.padEnd(40, '0'),
  git: scan(),
  pullRequests: scan(),
  drift: scan(),
  match: matched(),
  restricted: false,
  mayScan: true,
  counts: {
    owners: 1,
    renderedOwners: 1,
    failedOwners: 0,
    objects: 8,
    unexpandedCharts: 0,
    checkedObjects: 8,
    unobservedObjects: 0,
    uncheckedValues: 0,
    pullRequests: 0,
    openFindings: 0,
    acceptedFindings: 0,
    heldFindings: 0,
    unappliedChanges: 0,
    ...counts,
  },
  ...rest,
});

export const owner = (rest = {}) => ({
  ref: ownerRef(),
  status: 'rendered',
  parents: [ownerRef('prod', 'flux-system', 'flux-system')],
  origin: origin('clusters/prod/cart.yaml', 1),
  suspended: false,
  dependsOn: [],
  interval: '1h',
  source: {
    repository: 'https://git.example.com/acme/fleet',
    branch: 'main',
    revision: '3f2a1c9'.padEnd(40, '0'),
  },
  objectCount: 8,
  counts: { pullRequests: 0, openFindings: 0, uncheckedObjects: 0, unexpandedCharts: 0 },
  files: [
    { path: 'apps/base/cart/deployment.yaml', readers: 2 },
    { path: 'apps/prod/cart/kustomization.yaml', readers: 1 },
  ].map(it => ({ repository: 'https://git.example.com/acme/fleet', ...it })),
  live: {
    state: 'ready',
    appliedRevision: `main@sha1:${'3f2a1c9'.padEnd(40, '0')}`,
    commitsBehind: 0,
  },
  problems: [],
  ...rest,
});

export const IMAGE = 'spec.template.spec.containers[name=app].image';

export const object = (rest = {}) => ({
  id: 'object-cart',
  owner: ownerRef(),
  ref: ref('Deployment', 'cart'),
  manifest: { kind: 'Deployment', spec: { token: { $hidden: true } } },
  keyValues: [
    {
      label: 'image',
      path: IMAGE,
      value: 'registry.example.com/cart:1.4.2',
      origin: origin('apps/prod/cart/kustomization.yaml', 9),
    },
  ],
  ...rest,
});

export const consequence = (message, severity = 'info') => ({
  code: 'some-code',
  severity,
  message,
});

export const change = (rest = {}) => ({
  owner: ownerRef(),
  object: ref('Deployment', 'cart'),
  action: 'modified',
  fields: [{ path: IMAGE, before: 'cart:1.4.2', after: 'cart:1.5.0' }],
  consequences: [consequence('Deployment shop/cart runs image cart 1.4.2 -> 1.5.0')],
  ...rest,
});

export const removal = (kind, name, pruned) =>
  change({
    object: ref(kind, name),
    action: 'removed',
    fields: [],
    pruned,
    manifest: { kind },
    consequences:
      kind === 'PersistentVolumeClaim'
        ? [consequence(`Deletes ${kind} shop/${name} and its data`, 'danger')]
        : [],
  });

export const pullRequest = ({ number = 41, highlights = [change()], ...rest } = {}) => ({
  id: `pr-${number}`,
  repository: 'https://git.example.com/acme/fleet',
  number,
  title: 'Update cart',
  url: `https://git.example.com/acme/fleet/pulls/${number}`,
  draft: false,
  stale: false,
  status: 'rendered',
  clusters: ['prod'],
  changeCount: highlights.length,
  otherChangeCount: 0,
  highlights,
  problems: [],
  ...rest,
});

export const finding = (rest = {}) => ({
  id: 'debug',
  digest: 'debug=1',
  owner: ownerRef(),
  object: ref('Deployment', 'cart'),
  kind: 'undeclared',
  path: 'metadata.labels.debug',
  live: '1',
  manager: 'kubectl-label',
  reverts: false,
  interval: '1h',
  state: 'open',
  mayAccept: true,
  pullRequests: [],
  firstSeenAt: minutesAgo(180),
  lastSeenAt: minutesAgo(2),
  ...rest,
});

export const acceptance = (rest = {}) => ({
  id: 'acceptance-1',
  findingId: 'debug',
  owner: ownerRef(),
  object: ref('Deployment', 'cart'),
  kind: 'undeclared',
  path: 'metadata.labels.debug',
  digest: 'debug=1',
  live: '1',
  acceptedBy: 'external:release-bot',
  acceptedAt: minutesAgo(60),
  reason: 'Chasing a leak',
  mayRevoke: true,
  ...rest,
});

export const entitySummary = ({ counts = {}, ...rest } = {}) => ({
  ref: 'component:default/cart',
  teams: ['group:default/platform'],
  status: 'matched',
  owners: [ownerRef()],
  counts: {
    failedOwners: 0,
    unexpandedCharts: 0,
    openFindings: 0,
    uncheckedObjects: 0,
    pullRequests: 0,
    changes: 0,
    ...counts,
  },
  ...rest,
});

export const file = (path = 'apps/base/cart/deployment.yaml', rest = {}) => ({
  repository: 'https://git.example.com/acme/fleet',
  path,
  url: `https://git.example.com/acme/fleet/src/${path}`,
  readers: 1,
  ...rest,
});

export const originSummary = (rest = {}) => ({
  by: 'resource',
  origin: origin('apps/base/cart/deployment.yaml', 18),
  ...rest,
});

export const listing = (items = [], rest = {}) => ({
  items,
  complete: true,
  problems: [],
  ...rest,
});

export const clusterView = (rest = {}) =>
  cluster({ owners: [owner()], objects: [object()], findings: listing(), ...rest });

export const refusal = (status, message) =>
  ResponseError.fromResponse({
    status,
    statusText: '',
    headers: new Map([['content-type', 'application/json']]),
    text: async () =>
      JSON.stringify({ error: { name: 'Error', message }, response: { statusCode: status } }),
  });

export const releaseRef = (clusterName = 'prod', name = 'cart') => ({
  ...ref('HelmRelease', name),
  group: 'helm.toolkit.fluxcd.io',
  cluster: clusterName,
});

export const release = (rest = {}) =>
  owner({
    ref: releaseRef(),
    parents: [...owner().parents, ownerRef()],
    origin: origin('apps/prod/cart/release.yaml', 1),
    source: undefined,
    chart: { name: 'web', version: '5.1.0' },
    values: origin('apps/prod/cart/values.yaml', 1),
    files: [],
    live: { state: 'ready', chartVersion: '5.1.0' },
    ...rest,
  });

export const refusedChart = (name = 'cart', path = '/acme/') =>
  problem('charts.example.com is not allowed.', {
    code: 'fetch-not-allowed',
    severity: 'warning',
    owner: releaseRef('prod', name),
    allow: { host: 'charts.example.com', paths: [path] },
  });

export const unfetchedRelease = () =>
  release({ status: 'external', chart: undefined, problems: [refusedChart()] });
