import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { openApi } from './__testUtils__/describedFetch';
import { component, startPlugin } from './__testUtils__/startPlugin';

jest.setTimeout(60_000);

const findings = [{ id: 'a', digest: 'b' }];
const ROUTES = [
  ['clusters', 'plumbline.read', 200],
  ['owners', 'plumbline.read', 200],
  ['objects', 'plumbline.read', 200],
  ['origins?object=a&path=spec', 'plumbline.read', 404],
  ['files', 'plumbline.read', 200],
  ['entities', 'plumbline.read', 200],
  ['apps', 'plumbline.read', 200],
  ['pull-requests', 'plumbline.read', 200],
  ['changes?pullRequest=a', 'plumbline.read', 404],
  ['changes?unapplied', 'plumbline.read', 200],
  ['changes?unapplied=true', 'plumbline.read', 200],
  ['findings', 'plumbline.read', 200],
  ['baseline', 'plumbline.read', 200],
  ['baseline', 'plumbline.accept and plumbline.read', 200, { schemaVersion: 1, acceptances: [] }],
  ['acceptances', 'plumbline.read', 200],
  ['acceptances', 'plumbline.accept', 409, { findings, reason: 'Why' }],
  ['acceptances', 'plumbline.accept', 409, { findings, reason: 'Why', dryRun: true }],
  ['revocations', 'plumbline.accept', 404, { acceptanceIds: ['a'], reason: 'Why' }],
  ['scans', 'plumbline.scan', 202, { cluster: 'prod' }],
].map(([route, permission, status, body]) => ({ route, permission, status, body }));

describe('the HTTP API', () => {
  let plugin;
  let decide;
  const call = (route, body, authorization = mockCredentials.user.header()) =>
    fetch(`${plugin.url}/${route}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });

  beforeAll(async () => {
    const permissions = mockServices.permissions.mock({
      authorizeConditional: async queries =>
        queries.map(({ permission }) => ({ result: decide(permission.name) })),
    });
    const catalog = catalogServiceMock.mock({
      async *streamEntities() {},
      getEntityByRef: async (_, { credentials }) =>
        credentials.principal.userEntityRef === 'user:default/ada' ? component('cart') : undefined,
    });
    plugin = await startPlugin({
      config: { plumbline: { clusters: { prod: {} } } },
      entities: [],
      features: [permissions.factory, catalog.factory],
    });
  });
  beforeEach(() => {
    decide = () => 'ALLOW';
  });
  afterAll(() => plugin.stop());

  it.each(ROUTES)(
    'refuses $route to nobody and to a user without $permission, and opens it to one with it',
    async ({ route, permission, status, body }) => {
      expect((await call(route, body, mockCredentials.none.header())).status).toBe(401);
      const needed = permission.split(' and ');
      for (const lacking of needed) {
        decide = name => (name === lacking ? 'DENY' : 'ALLOW');
        expect((await call(route, body)).status).toBe(403);
      }
      decide = name => (needed.includes(name) ? 'ALLOW' : 'DENY');
      expect((await call(route, body)).status).toBe(status);
    },
  );

  it('has each documented route in that table', () => {
    const documented = Object.entries(openApi.paths).flatMap(([path, methods]) =>
      Object.keys(methods).map(method => `${method} ${path}`),
    );
    const tried = ROUTES.map(
      ({ route, body }) => `${body ? 'post' : 'get'} /${route.split('?')[0]}`,
    );

    expect(new Set(tried)).toEqual(new Set(documented));
  });

  it('serves its OpenAPI document', async () => {
    expect(await (await call('openapi.json')).json()).toEqual(openApi);
  });

  it.each(['Scans', 'scans/', 'absent'])('lets no request to %s past the document', async route => {
    expect([400, 404]).toContain((await call(route, { cluster: 'prod', more: 1 })).status);
  });

  it('reads an entity with the rights of the caller', async () => {
    const route = 'clusters?entity=component:default/cart';

    expect(
      (await call(route, undefined, mockCredentials.user.header('user:default/ada'))).status,
    ).toBe(200);
    expect((await call(route)).status).toBe(404);
  });

  it.each(
    [
      ['limit', 'objects?limit=501'],
      ['limit', 'objects?limit=many'],
      ['cursor', 'objects?cursor=abc'],
      ['entity', 'objects?entity=cart'],
      ['entity', 'objects?entity='],
      ['cluster', 'objects?cluster=a&cluster=b'],
      ['clutser', 'objects?clutser=prod'],
      ['object', 'owners?object=cart'],
      ['path', 'origins?object=a'],
      ['path', 'origins?object=a&path=a[b'],
      ['unread', 'files?unread=perhaps'],
      ['state', 'findings?state=open,shut'],
      ['pullRequest', 'changes'],
      ['pullRequest', 'changes?unapplied=false'],
      ['unapplied', 'changes?unapplied&pullRequest=a'],
      ['schemaVersion', 'baseline', { acceptances: [] }],
      ['dryRun', 'baseline?dryRun=perhaps', { schemaVersion: 1, acceptances: [] }],
      ['reason', 'acceptances', { findings, reason: ' ' }],
      ['findings', 'acceptances', { findings: [], reason: 'Why' }],
      ['findings', 'acceptances', { findings: Array(101).fill(findings[0]), reason: 'Why' }],
      ['findings[0].digest', 'acceptances', { findings: [{ id: 'a' }], reason: 'Why' }],
      ['expiresAt', 'acceptances', { findings, reason: 'Why', expiresAt: '2020-01-01' }],
      ['expiresAt', 'acceptances', { findings, reason: 'Why', expiresAt: '2999-02-30' }],
      ['expiresAt', 'acceptances', { findings, reason: 'Why', expiresAt: '2999-01-01T10:00:00' }],
      ['acceptedBy', 'acceptances', { findings, reason: 'Why', acceptedBy: 'user:default/ada' }],
      ['cluster', 'scans', {}],
    ].map(([name, route, body]) => ({ name, route, body })),
  )('refuses a wrong $name in $route, and names it', async ({ name, route, body }) => {
    const response = await call(route, body);

    expect(response.status).toBe(400);
    expect((await response.json()).error).toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(name),
    });
  });

  it('does not answer for a cluster that it does not know', async () => {
    expect((await call('findings?cluster=other')).status).toBe(404);
    expect((await call('scans', { cluster: 'other' })).status).toBe(404);
  });
});
