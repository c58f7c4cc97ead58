import { cluster, object, owner } from './fixtures';

const inCluster = (name, query) => name === (query.cluster ?? name);

/** A client over lists that a test may change. Its pages are tiny, unless `pageSize` says otherwise, so a list read in part shows. */
export function fakeClient(given = {}) {
  const data = {
    pageSize: 2,
    clusters: [cluster()],
    owners: [owner()],
    objects: [object()],
    pullRequests: [],
    changes: [],
    unapplied: [],
    findings: [],
    acceptances: [],
    entities: [],
    files: [],
    origins: [],
    ...given,
  };
  const list = (name, keep = () => true) =>
    jest.fn(async (query = {}) => {
      const items = data[name].filter(item => keep(item, query));
      const start = Number(query.cursor ?? 0);
      const end = start + Math.min(query.limit ?? Infinity, data.pageSize);
      return {
        items: items.slice(start, end),
        totalItems: items.length,
        pageInfo: { nextCursor: end < items.length ? String(end) : undefined },
        complete: !data.gaps?.[name],
        problems: data.gaps?.[name] ?? [],
      };
    });
  return {
    data,
    listClusters: list('clusters'),
    listOwners: list('owners', (item, query) => inCluster(item.ref.cluster, query)),
    listObjects: list('objects', (item, query) => inCluster(item.owner.cluster, query)),
    listPullRequests: list('pullRequests', ({ id }, { pullRequest = id }) => id === pullRequest),
    listChanges: list('changes'),
    listUnappliedChanges: list('unapplied'),
    listAcceptances: list('acceptances'),
    listEntities: list('entities'),
    listFiles: list(
      'files',
      (item, { search = '', unread }) =>
        item.path.includes(search) && !(unread && item.readers > 0),
    ),
    listOrigins: list('origins'),
    listFindings: list(
      'findings',
      (item, { state = [item.state], manager, ...query }) =>
        inCluster(item.owner.cluster, query) &&
        state.includes(item.state) &&
        (!manager || manager === (item.manager ?? 'unknown')),
    ),
    accept: jest.fn(async () => ({ acceptanceIds: ['acceptance-1'], warnings: [], url: '' })),
    revoke: jest.fn(async () => ({ revokedIds: ['acceptance-1'], url: '' })),
    requestScan: jest.fn(async () => {}),
  };
}
