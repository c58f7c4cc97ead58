import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { TestRepository } from '@plumbline/sandbox';
import {
  cartOverlay,
  deployment,
  fleet,
  kustomization,
  PLANTED_SECRET,
} from './__testUtils__/fleet';
import { component, of, startPlugin } from './__testUtils__/startPlugin';
import { Mirrors } from './scans/Mirrors';

jest.setTimeout(120_000);

describe('ownership, from a Git server with no forge', () => {
  let repository;
  let plugin;
  const cluster = async (query = {}) =>
    (await plugin.client.listClusters({ cluster: 'prod', ...query })).items[0];
  const objects = async name =>
    (await plugin.client.listObjects({ cluster: 'prod', ...of(name) })).items.map(
      ({ ref }) => `${ref.kind}/${ref.name}`,
    );
  const image = async () =>
    (await plugin.client.listObjects(of('cart'))).items
      .flatMap(item => item.keyValues)
      .find(({ label }) => label === 'image');

  beforeAll(async () => {
    repository = new TestRepository(fleet);
    const prod = { repository: `file://${repository.path}`, path: 'clusters/prod' };
    plugin = await startPlugin({
      config: {
        plumbline: {
          clusters: {
            prod,
            typo: { ...prod, brnach: 'main' },
            astray: { ...prod, branch: 'gone', connection: { kubernetes: 'prod' } },
            unreachable: { ...prod, repository: `${prod.repository}/absent` },
          },
        },
      },
      entities: [
        ...['cart', 'search', 'carts'].map(name => component(name)),
        component('by-path', { 'plumbline/paths': 'team/m*.yaml', 'plumbline/clusters': 'pro*' }),
        component('wrong', { 'plumbline/objects': 'Deployment/shop/absent' }),
        component('half-wrong', {
          'plumbline/objects': 'Deployment/shop/mailer, Deployment/shop/absent',
        }),
      ],
    });
    await plugin.settled();
  });
  afterAll(async () => {
    await plugin?.stop();
    await repository?.remove();
  });

  it('names the Kustomization of an entity, its parents, and a base outside its path', async () => {
    const page = await plugin.client.listOwners({ cluster: 'prod', ...of('cart') });

    expect(page).toMatchObject({
      complete: true,
      items: [
        {
          ref: { cluster: 'prod', name: 'cart' },
          parents: [{ name: 'flux-system' }, { name: 'apps' }],
          origin: { file: 'apps/prod/cart.yaml', revision: repository.git('rev-parse', 'HEAD') },
          objectCount: 3,
          files: expect.arrayContaining([
            expect.objectContaining({ path: 'base/cart/deployment.yaml', readers: 1 }),
          ]),
        },
      ],
    });
  });

  it('finds the owner of a file and of an object', async () => {
    const names = async query =>
      (await plugin.client.listOwners(query)).items.map(({ ref }) => ref.name);

    expect(await names({ file: 'base/cart/volume.yaml' })).toEqual(['cart']);
    expect(await names({ object: 'ConfigMap/shop/search-settings' })).toEqual(['team']);
    expect(await names({ object: 'Namespace//shop' })).toEqual(['flux-system']);
    expect(await names({ file: 'README.md' })).toEqual([]);
  });

  it('points at the line that wins', async () => {
    expect(await image()).toMatchObject({
      path: 'spec.template.spec.containers[name=app].image',
      value: 'cart:1.4.2',
      origin: { file: 'overlays/cart/kustomization.yaml' },
    });
  });

  it("shows an entity only its own part of a team's Kustomization", async () => {
    expect(await objects('search')).toEqual([
      expect.stringMatching(/^ConfigMap\/search-settings-/),
      'Deployment/search',
    ]);
    expect(await objects('by-path')).toEqual(['Deployment/mailer']);
    expect((await plugin.client.listClusters(of('by-path'))).items).toMatchObject([
      { name: 'prod' },
    ]);
  });

  it('says why an entity has no match', async () => {
    expect((await cluster(of('carts'))).match).toMatchObject({
      status: 'none',
      nearNames: [{ name: 'cart' }],
    });
    expect((await cluster(of('wrong'))).match).toEqual({
      status: 'bad-annotation',
      annotation: 'plumbline/objects',
      message: expect.stringContaining('Deployment/shop/absent selects nothing'),
    });
    expect(await plugin.client.listObjects({ cluster: 'prod', ...of('half-wrong') })).toMatchObject(
      {
        totalItems: 1,
        complete: false,
        problems: [{ code: 'bad-annotation' }],
      },
    );
  });

  it('gives each cluster that cannot be scanned its own cause', async () => {
    const { items, complete } = await plugin.client.listClusters();
    const typo = 'plumbline.clusters.typo.brnach is not a known key. Did you mean branch?';

    expect(complete).toBe(false);
    expect(
      Object.fromEntries(items.map(({ name, git }) => [name, git.cause ?? git.status])),
    ).toEqual({
      prod: 'ok',
      typo,
      astray: expect.stringContaining('has no branch gone'),
      unreachable: expect.stringContaining('does not appear to be a git repository'),
    });
    expect(plugin.log.join()).toContain(typo);
  });

  it('says that a connection needs the Kubernetes plugin', async () => {
    expect((await cluster({ cluster: 'astray' })).drift).toMatchObject({
      status: 'failed',
      cause: expect.stringContaining('Add @backstage/plugin-kubernetes-backend'),
    });
  });

  it('does not pass what it cannot ask for as nothing', async () => {
    const unknown = { items: [], complete: false, problems: [{ code: 'scan-unavailable' }] };

    expect(await cluster()).toMatchObject({
      pullRequests: { status: 'unavailable', cause: 'a local clone has no pull requests' },
      drift: { status: 'unavailable' },
    });
    expect(await plugin.client.listPullRequests({ cluster: 'prod' })).toMatchObject(unknown);
    expect(await plugin.client.listFindings({ cluster: 'prod' })).toMatchObject(unknown);
  });

  it('pages through every object once', async () => {
    const whole = await plugin.client.listObjects();
    const paged = [];
    let cursor;
    do {
      const page = await plugin.client.listObjects({ limit: 3, cursor });
      paged.push(...page.items);
      cursor = page.pageInfo.nextCursor;
    } while (cursor);

    expect(whole.totalItems).toBe(10);
    expect(paged).toEqual(whole.items);
  });

  it('keeps no secret', async () => {
    const dump = await plugin.dump();

    expect(dump).toContain('$hidden');
    expect(dump).not.toContain(PLANTED_SECRET);
    expect(dump).not.toContain(btoa(PLANTED_SECRET));
  });

  it('rewrites nothing when nothing moved, and no object for a commit that touches none', async () => {
    expect(await plugin.writesDuring(() => plugin.scan())).toEqual([]);

    const revision = repository.commit({ 'README.md': 'Fleet' });

    expect(await plugin.writesDuring(() => plugin.scan())).toEqual([
      expect.stringContaining('`renders`'),
    ]);
    expect((await image()).origin.revision).toBe(revision);
  });

  it('does not pass a render that followed other settings for its own', async () => {
    await plugin.db('renders').update({ entry: 'those of another replica', inputs: 'its' });

    expect(await plugin.client.listObjects({ cluster: 'prod', ...of('cart') })).toMatchObject({
      complete: false,
      problems: [{ code: 'not-scanned' }],
    });
    await plugin.scan();
    expect((await cluster()).git.status).toBe('ok');
  });

  it('does not render again for a branch that no source follows', async () => {
    repository.commitOn('topic', { 'overlays/cart/kustomization.yaml': cartOverlay('9') });

    expect(await plugin.writesDuring(() => plugin.scan())).toEqual([]);
  });

  it('keeps the last good match while an owner, or one above it, does not render', async () => {
    const good = repository.git('rev-parse', 'HEAD');
    const before = await objects('search');
    repository.commit({ 'team/mailer.yaml': 'kind: [' });
    await plugin.scan();

    expect(await objects('search')).toEqual(before);
    expect(await plugin.client.listObjects({ cluster: 'prod', ...of('search') })).toMatchObject({
      complete: false,
      problems: [{ file: 'team/mailer.yaml' }],
      items: [{ origin: { revision: good } }, {}],
    });
    expect((await plugin.client.listObjects({ cluster: 'prod', ...of('cart') })).complete).toBe(
      true,
    );
    expect((await cluster(of('carts'))).counts.failedOwners).toBe(1);

    repository.commit({ ...fleet, 'apps/prod/team.yaml': null });
    await plugin.scan();

    expect(await objects('search')).toEqual(before);
    expect((await plugin.client.listOwners(of('cart'))).items).toMatchObject([
      { status: 'failed', objectCount: 3, problems: [{ code: 'parent-failed' }] },
    ]);

    repository.commit(fleet);
    await plugin.scan();

    expect((await cluster()).counts).toMatchObject({ owners: 4, failedOwners: 0, objects: 10 });
  });

  it('keeps the last result while the repository is away, and recovers without its mirror', async () => {
    const away = `${repository.path}-away`;
    renameSync(repository.path, away);
    await plugin.scan().finally(() => renameSync(away, repository.path));

    expect(await cluster()).toMatchObject({
      git: {
        status: 'failed',
        failingSince: expect.any(String),
        lastSuccessAt: expect.any(String),
      },
      counts: { objects: 10 },
    });

    rmSync(join(plugin.folder, 'cache'), { recursive: true });
    repository.commit({ 'overlays/cart/kustomization.yaml': cartOverlay('1.5.0') });
    await plugin.scan();

    expect((await cluster()).git).toEqual({
      status: 'ok',
      scanning: false,
      stale: false,
      lastSuccessAt: expect.any(String),
    });
    expect((await image()).value).toBe('cart:1.5.0');
  });

  it('forgets an owner that Git has dropped', async () => {
    repository.commit({ 'apps/prod/kustomization.yaml': 'resources: [cart.yaml]\n' });
    await plugin.scan();

    expect(await objects('search')).toEqual([]);
    expect((await cluster()).counts).toMatchObject({ owners: 3, objects: 6 });
  });

  it('follows a second branch that is fetched in mid-scan, and moves again before the next', async () => {
    const release = tag =>
      repository.commitOn('release', { 'overlays/cart/kustomization.yaml': cartOverlay(tag) });
    const source = {
      apiVersion: 'source.toolkit.fluxcd.io/v1',
      kind: 'GitRepository',
      metadata: { name: 'release', namespace: 'flux-system' },
      spec: { url: `file://${repository.path}`, ref: { branch: 'release' } },
    };
    release('v1');
    repository.commit({
      'clusters/prod/release.yaml': JSON.stringify(source),
      'apps/prod/cart.yaml': fleet['apps/prod/cart.yaml'].replace(
        'name: flux-system',
        'name: release',
      ),
    });
    const spy = jest.spyOn(Mirrors.prototype, 'fetch');
    spy.mockImplementationOnce(async function fetchBeforeAnother(url, signal) {
      spy.mockRestore();
      const refs = await this.fetch(url, signal);
      release('v2');
      await this.fetch(url, signal);
      release('v3');
      return refs;
    });
    await plugin.scan();
    await plugin.scan();

    expect((await image()).value).toBe('cart:v3');
  });

  it("asks the database the same for a card, whatever the fleet's size", async () => {
    async function queriesOfCard() {
      const statements = [];
      const listen = ({ sql }) => statements.push(sql);
      await cluster();
      plugin.db.on('query', listen);
      for (const list of [
        'listClusters',
        'listOwners',
        'listObjects',
        'listFindings',
        'listPullRequests',
      ]) {
        await plugin.client[list](of('cart'));
      }
      plugin.db.removeListener('query', listen);
      return statements;
    }
    const few = await queriesOfCard();
    const names = Array.from({ length: 60 }, (_, at) => `app-${at}`);
    repository.commit(
      Object.fromEntries(
        names.flatMap(name => [
          [`clusters/prod/${name}.yaml`, kustomization(name, `./more/${name}`)],
          [`more/${name}/app.yaml`, deployment(name, 'app:1')],
        ]),
      ),
    );
    await plugin.scan();

    expect((await cluster()).counts.owners).toBe(63);
    expect(await queriesOfCard()).toEqual(few);
    expect(few.join()).not.toMatch(/from .(owners|changes|findings)|owner_id/);
  });
});
