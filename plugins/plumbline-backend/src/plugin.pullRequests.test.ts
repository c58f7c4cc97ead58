import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import eventsPlugin from '@backstage/plugin-events-backend';
import githubEvents from '@backstage/plugin-events-backend-module-github';
import { ConfigReader } from '@backstage/config';
import { eventsServiceFactory } from '@backstage/plugin-events-node';
import { startGitea, TestRepository, waitFor } from '@plumbline/sandbox';
import { cartOverlay, deployment, fleet, kustomization, teamBuild } from './__testUtils__/fleet';
import { component, of, startPlugin } from './__testUtils__/startPlugin';
import { MARKER } from './comments/commentText';
import { ForgeApi } from './forges/ForgeApi';
import { GitHosts } from './forges/GitHosts';

jest.setTimeout(180_000);

const cartAt = tag => ({ 'overlays/cart/kustomization.yaml': cartOverlay(tag) });

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

describe('the API and the webhooks of Gitea', () => {
  let local;
  let plugin;

  /** A token with just these scopes. Gitea makes tokens only for a password. */
  async function tokenFor(username, scopes) {
    const response = await fetch(`${gitea.url}/api/v1/users/${username}/tokens`, {
      method: 'POST',
      headers: {
        authorization: `Basic ${btoa(`${username}:a long password`)}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify({ name: 'test', scopes }),
    });
    return (await response.json()).sha1;
  }

  beforeAll(() => {
    local = new TestRepository(fleet);
  });
  afterAll(async () => {
    await plugin?.stop();
    await local?.remove();
  });

  it('lists more than a page of pull requests', async () => {
    const remote = await gitea.createRepository('busy');
    const commit = local.commitOn('topic', cartAt('1.5.0'));
    const branches = Array.from({ length: 52 }, (_, index) => `topic-${index}`);
    await remote.push(local, 'main', ...branches.map(name => `${commit}:refs/heads/${name}`));
    for (const head of branches) {
      await remote.openPullRequest({ head, title: head });
    }
    await remote.closePullRequest(1);
    const hosts = new GitHosts(new ConfigReader({ integrations: { gitea: [gitea.integration] } }));
    const list = () => hosts.forge(remote.url).listOpenPullRequests(new AbortController().signal);
    const listed = await list();

    expect(listed.map(({ title }) => title)).toEqual(branches.slice(1));
    const sent = jest.spyOn(ForgeApi.prototype, 'send');
    expect(await list()).toEqual(listed);
    expect(sent).toHaveBeenCalledTimes(2);
    sent.mockRestore();
  });

  it('starts scans with its webhooks, and keeps one comment from an opening to a merge', async () => {
    const remote = await gitea.createRepository('hooked', { private: true });
    const api = (method, path, body) => gitea.api(method, `/repos/${remote.fullName}${path}`, body);
    const bot = { username: 'bot', email: 'bot@example.invalid', password: 'a long password' };
    await gitea.api('POST', '/admin/users', { ...bot, must_change_password: false });
    await api('PUT', '/collaborators/bot', { permission: 'write' });
    const password = await tokenFor('bot', ['read:repository', 'write:issue', 'read:user']);
    local.commitOn('bump', cartAt('1.5.0'));
    await remote.push(local, 'main', 'bump');
    plugin = await startPlugin({
      features: [schedulerServiceFactory, eventsServiceFactory, eventsPlugin, githubEvents],
      config: {
        integrations: { gitea: [{ ...gitea.integration, username: undefined, password }] },
        events: {
          http: { topics: ['gitea'] },
          modules: { github: { webhookSecret: 'between-us' } },
        },
        plumbline: {
          clusters: { prod: { repository: remote.url, path: 'clusters/prod' } },
          schedule: { git: { frequency: { days: 1 } } },
          pullRequests: { comment: true },
        },
      },
    });
    const addWebhook = topic =>
      api('POST', '/hooks', {
        type: 'gitea',
        active: true,
        events: ['push', 'pull_request'],
        config: {
          url: plugin.url.replace('plumbline', `events/http/${topic}`),
          content_type: 'json',
          secret: 'between-us',
        },
      });
    const comments = () => api('GET', '/issues/1/comments');
    const commentWith = text =>
      waitFor(`a comment with ${text}`, async () =>
        (await comments()).find(({ body }) => body.includes(text)),
      );
    await plugin.settled();

    const unsigned = await addWebhook('gitea');
    await remote.openPullRequest({ head: 'bump', title: 'bump' });
    await api('POST', '/issues/1/comments', { body: `${MARKER} A copy` });
    const { id } = await commentWith('1.5.0');

    await api('DELETE', `/hooks/${unsigned.id}`);
    await addWebhook('github');
    local.commitOn('bump', cartAt('1.6.0'));
    await remote.push(local, 'bump');
    expect(await commentWith('1.6.0')).toMatchObject({ id, user: { login: 'bot' } });
    expect((await comments()).filter(other => other.id !== id)).toMatchObject([
      { body: `${MARKER} A copy` },
    ]);

    await remote.mergePullRequest(1);
    await waitFor(
      'the merge',
      async () => (await plugin.client.listPullRequests()).totalItems === 0,
    );
    expect(await plugin.db('changes')).toEqual([]);
  });
});

describe('the pull requests of a private Gitea repository', () => {
  let local;
  let remote;
  let plugin;
  const numbers = {};

  const start = (settings = {}, folder) =>
    startPlugin({
      folder,
      entities: ['cart', 'search', 'mailer', 'wishlist'].map(name => component(name)),
      config: {
        integrations: { gitea: [gitea.integration] },
        plumbline: {
          clusters: {
            prod: { repository: remote.url, path: 'clusters/prod' },
            next: { repository: `${remote.url}.git`, path: 'clusters/prod', branch: 'next' },
          },
          ...settings,
        },
      },
    });
  const list = async (query = {}) =>
    (await plugin.client.listPullRequests({ cluster: 'prod', ...query })).items;
  const statuses = async query =>
    Object.fromEntries((await list(query)).map(pull => [pull.title, pull.status]));
  const find = async (title, query) => (await list(query)).find(pull => pull.title === title);

  beforeAll(async () => {
    remote = await gitea.createRepository('fleet', { private: true });
    local = new TestRepository(fleet);
    const branches = {
      bump: {
        'overlays/cart/kustomization.yaml': cartOverlay('1.5.0'),
        'team/kustomization.yaml': teamBuild('test'),
      },
      drop: {
        'base/cart/kustomization.yaml': 'resources: [deployment.yaml, secret.yaml]\n',
        'base/cart/deployment.yaml': deployment('cart', 'cart:0.0.0').replace(
          'replicas: 2',
          'replicas: 3',
        ),
      },
      add: {
        'clusters/prod/wishlist.yaml': kustomization('wishlist', './wishlist'),
        'wishlist/web.yaml': deployment('web', 'web:1'),
      },
      break: { 'team/search.yaml': 'kind: [' },
      conflict: { 'team/mailer.yaml': deployment('mailer', 'mailer:2') },
      later: { 'team/search.yaml': deployment('search', 'search:9') },
      outside: { 'team/search.yaml': deployment('search', 'search:666') },
    };
    Object.entries(branches).forEach(([branch, files]) => local.commitOn(branch, files));
    local.git('branch', 'next');
    local.commit({ 'team/mailer.yaml': deployment('mailer', 'mailer:3') });
    await remote.push(
      local,
      'main',
      'next',
      ...Object.keys(branches).filter(name => name !== 'outside'),
    );
    for (const head of ['bump', 'drop', 'add', 'break', 'conflict', 'later']) {
      const base = head === 'later' ? 'next' : 'main';
      numbers[head] = (await remote.openPullRequest({ head, base, title: head })).number;
    }
    const fork = await gitea.api('POST', `/repos/${remote.fullName}/forks`, {
      organization: (await gitea.api('POST', '/orgs', { username: 'others' })).username,
    });
    await new remote.constructor(gitea, fork.full_name).push(local, 'outside');
    await remote.openPullRequest({ head: 'others:outside', title: 'outside' });
    plugin = await start();
    await plugin.settled();
  });
  afterAll(async () => {
    await plugin?.stop();
    await local?.remove();
  });

  it('lists each in its state, for the clusters that follow its target', async () => {
    expect(await statuses()).toEqual({
      bump: 'rendered',
      drop: 'rendered',
      add: 'rendered',
      break: 'broken',
      conflict: 'conflict',
      outside: 'fork',
    });
    expect(await statuses({ cluster: 'next' })).toEqual({ later: 'rendered' });
    expect(await statuses({ pullRequest: (await find('drop')).id })).toEqual({ drop: 'rendered' });
  });

  it('shows an entity those that change it, and those that may', async () => {
    expect(await statuses(of('cart'))).toEqual({
      bump: 'rendered',
      drop: 'rendered',
      outside: 'fork',
    });
    expect(await statuses(of('mailer'))).toEqual({
      break: 'broken',
      conflict: 'conflict',
      outside: 'fork',
    });
    expect(
      (await plugin.client.listClusters(of('cart'))).items.map(({ counts }) => counts.pullRequests),
    ).toEqual([0, 3]);
  });

  it('gives the changed field, with a link to its line that the forge serves', async () => {
    const pull = await find('bump', of('cart'));
    const page = await plugin.client.listChanges({ pullRequest: pull.id, ...of('cart') });
    const head = local.git('rev-parse', 'bump');

    expect(pull).toMatchObject({
      changeCount: 1,
      otherChangeCount: 2,
      clusters: ['prod'],
      headRevision: head,
      author: gitea.username,
    });
    expect(page).toMatchObject({
      complete: true,
      items: [{ action: 'modified', fields: [{ before: 'cart:1.4.2', after: 'cart:1.5.0' }] }],
    });
    const { url, line } = page.items[0].fields[0].origin;
    expect(url).toBe(`${remote.url}/src/commit/${head}/overlays/cart/kustomization.yaml#L${line}`);
    const raw = await fetch(url.replace('/src/', '/raw/'), {
      headers: { authorization: `token ${gitea.token}` },
    });
    expect(await raw.text()).toBe(cartOverlay('1.5.0'));
  });

  it('follows a generated ConfigMap to its new name', async () => {
    expect(
      (await find('bump', of('search'))).highlights.map(({ object }) => object.kind).sort(),
    ).toEqual(['ConfigMap', 'Deployment']);
  });

  it('puts a deleted volume first', async () => {
    expect((await find('drop', of('cart'))).highlights).toMatchObject([
      {
        action: 'removed',
        pruned: true,
        object: { name: 'cart-cache' },
        consequences: expect.arrayContaining([expect.objectContaining({ severity: 'danger' })]),
      },
      { action: 'modified', object: { kind: 'Deployment' } },
    ]);
  });

  it('shows an app that only a pull request has', async () => {
    expect(
      (await find('add', of('wishlist'))).highlights.map(({ object }) => object.name).sort(),
    ).toEqual(['web', 'wishlist']);
  });

  it.each([
    ['break', { file: 'team/search.yaml' }],
    ['outside', { code: 'fork-not-rendered' }],
  ])('does not pass %s for one with no changes', async (title, problem) => {
    expect(await plugin.client.listChanges({ pullRequest: (await find(title)).id })).toMatchObject({
      items: [],
      complete: false,
      problems: [problem],
    });
  });

  it('redoes nothing when nothing moved, and only its own diff for a force push', async () => {
    expect(await plugin.writesDuring(() => plugin.scan())).toEqual([]);

    local.git('branch', '--force', 'bump', 'next');
    const head = local.commitOn('bump', cartAt('1.6.0'));
    await remote.push(local, 'bump');
    await waitFor(
      'Gitea',
      async () =>
        (await gitea.api('GET', `/repos/${remote.fullName}/pulls?sort=oldest`))[0].head.sha ===
        head,
    );
    const writes = await plugin.writesDuring(() => plugin.scan());

    expect(writes.filter(sql => sql.startsWith('update `pull_requests`'))).toHaveLength(1);
    expect((await find('bump', of('cart'))).highlights[0].fields[0].after).toBe('cart:1.6.0');
    expect(await find('bump', of('search'))).toBeUndefined();
  });

  it('follows a draft, a new target and a reopening', async () => {
    const edit = body =>
      gitea.api('PATCH', `/repos/${remote.fullName}/pulls/${numbers.later}`, body);
    await edit({ title: 'WIP: later', base: 'main' });
    await plugin.scan();

    expect(await list({ cluster: 'next' })).toEqual([]);
    expect(await find('WIP: later')).toMatchObject({
      draft: true,
      status: 'rendered',
      clusters: ['prod'],
      baseRevision: local.git('rev-parse', 'main'),
    });

    await edit({ state: 'closed' });
    await plugin.scan();
    expect(await find('WIP: later')).toBeUndefined();

    await edit({ title: 'later', state: 'open' });
    await plugin.scan();
    expect(await find('later')).toMatchObject({ draft: false, status: 'rendered', changeCount: 1 });
  });

  it('takes for a fork what is pushed to refs/for/, which needs no write access', async () => {
    const commit = local.commitOn(
      'agit',
      { 'team/search.yaml': deployment('search', 'search:7') },
      'agit',
    );
    await remote.push(local, `${commit}:refs/for/main/topic`);
    await plugin.scan();

    expect(await find('agit')).toMatchObject({ status: 'fork' });
  });

  it('renders each again when the target moves, and blames none for what the target breaks', async () => {
    const base = local.commit({
      'team/mailer.yaml': deployment('mailer', 'mailer:2'),
      'base/cart/secret.yaml': 'kind: [',
    });
    await remote.push(local, 'main');
    await plugin.scan();

    expect(await find('add')).toMatchObject({ status: 'rendered', baseRevision: base });
    expect((await find('conflict')).status).not.toBe('conflict');
    expect(await find('add', of('cart'))).toBeUndefined();
    expect(
      (await plugin.client.listPullRequests({ cluster: 'prod', ...of('cart') })).complete,
    ).toBe(false);
  });

  it('shows an entity one that edits its files while its remote base is not at hand', async () => {
    const withRemote = tag => ({
      'overlays/cart/kustomization.yaml': cartOverlay(tag).replace(
        '[',
        '[https://files.example.invalid/a.yaml, ',
      ),
    });
    local.commit(withRemote('1.4.2'));
    local.commitOn('blind', withRemote('2.0.0'));
    await remote.push(local, 'main', 'blind');
    await remote.openPullRequest({ head: 'blind', title: 'blind' });
    await plugin.scan();

    expect((await find('blind', of('cart'))).problems).toContainEqual(
      expect.objectContaining({ code: 'not-compared' }),
    );
  });

  it('cleans a closed one away', async () => {
    const { id } = await find('add');
    await remote.closePullRequest(numbers.add);
    await plugin.scan();

    expect(await plugin.dump()).not.toContain(id);
    await expect(plugin.client.listChanges({ pullRequest: id })).rejects.toMatchObject({
      statusCode: 404,
    });
  });

  it('renders a fork when the configuration allows it', async () => {
    await plugin.stop({ keepFolder: true });
    plugin = await start({ pullRequests: { forks: true } }, plugin.folder);
    await plugin.settled();

    expect((await find('outside', of('search'))).highlights[0].fields[0].after).toBe('search:666');
  });

  it('keeps the last list while the forge refuses it, and still scans Git', async () => {
    const before = await list();
    await gitea.api('PATCH', `/repos/${remote.fullName}`, { has_pull_requests: false });
    await plugin.scan();

    expect(await plugin.client.listPullRequests({ cluster: 'prod' })).toMatchObject({
      items: before,
      complete: false,
    });
    expect((await plugin.client.listClusters({ cluster: 'prod' })).items[0]).toMatchObject({
      git: { status: 'ok' },
      pullRequests: { status: 'failed', cause: expect.stringContaining('Gitea answered 404') },
    });
    expect(plugin.log.join() + (await plugin.dump())).not.toContain(gitea.token);
  });

  it('keeps every last result, marked as old, when Gitea is gone', async () => {
    const before = await list();
    await gitea.stop();
    await plugin.scan();
    const old = { status: 'failed', lastSuccessAt: expect.any(String) };

    expect(await plugin.client.listPullRequests({ cluster: 'prod' })).toMatchObject({
      items: before,
      complete: false,
    });
    expect((await plugin.client.listClusters({ cluster: 'prod' })).items).toMatchObject([
      { git: old, pullRequests: old },
    ]);
  });
});
