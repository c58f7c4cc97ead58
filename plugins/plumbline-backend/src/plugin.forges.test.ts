import { createHmac } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import eventsPlugin from '@backstage/plugin-events-backend';
import githubEvents from '@backstage/plugin-events-backend-module-github';
import gitlabEvents from '@backstage/plugin-events-backend-module-gitlab';
import { eventsServiceFactory } from '@backstage/plugin-events-node';
import { TestRepository, waitFor } from '@plumbline/sandbox';
import { BOT, FakeForge } from './__testUtils__/FakeForge';
import {
  cartOverlay,
  deployment,
  fleet,
  kustomization,
  PLANTED_SECRET,
} from './__testUtils__/fleet';
import { github } from './__testUtils__/github';
import { gitlab } from './__testUtils__/gitlab';
import { of, startPlugin } from './__testUtils__/startPlugin';
import { MARKER } from './comments/commentText';
import { Mirrors } from './scans/Mirrors';
import { EnginePool } from './worker/EnginePool';

jest.setTimeout(180_000);

const WEBHOOK_SECRET = 'between-us';
const cartAt = tag => ({ 'overlays/cart/kustomization.yaml': cartOverlay(tag) });

/** The headers and the body of each forge's webhook, for a push and for a pull request. */
const webhooks = {
  GitHub: (url, isPush) => {
    const body = JSON.stringify({ repository: { html_url: url } });
    const signature = createHmac('sha256', WEBHOOK_SECRET).update(body).digest('hex');
    const event = isPush ? 'push' : 'pull_request';
    return [{ 'x-github-event': event, 'x-hub-signature-256': `sha256=${signature}` }, body];
  },
  GitLab: (url, isPush) => [
    { 'x-gitlab-token': WEBHOOK_SECRET },
    JSON.stringify({ object_kind: isPush ? 'push' : 'merge_request', project: { web_url: url } }),
  ],
};

describe.each([github, gitlab])('a private repository on $name', dialect => {
  let local;
  let forge;
  let plugin;
  let bump;
  let copy;

  const list = async query => (await plugin.client.listPullRequests(query)).items;
  const find = async (title, query) => (await list(query)).find(pull => pull.title === title);
  const ownComments = ({ number }) =>
    forge.comments.filter(comment => comment.number === number && comment.author === BOT);
  const mirrors = () => {
    const cache = join(plugin.folder, 'cache');
    return readdirSync(cache).flatMap(folder =>
      readdirSync(join(cache, folder)).map(name => join(cache, folder, name)),
    );
  };

  async function requestsDuring(action) {
    forge.requests.length = 0;
    await action();
    return forge.requests.map(line => line.replace(/ \S+/, ''));
  }

  async function sendWebhook(url, isPush) {
    const [headers, body] = webhooks[dialect.name](url, isPush);
    const address = plugin.url.replace('plumbline', `events/http/${dialect.name.toLowerCase()}`);
    const response = await fetch(address, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body,
    });
    expect(response.status).toBe(202);
    await plugin.settled();
  }

  beforeAll(async () => {
    local = new TestRepository(fleet);
    forge = await new FakeForge(dialect, local).start();
    local.commitOn('bump', cartAt('1.5.0'));
    local.commitOn('outside', cartAt('6.6.6'));
    bump = forge.open('bump');
    forge.open('outside', { fork: true });
    copy = forge.comment(bump.number, 1, `${MARKER}\n\nNo changes, honestly.`);
    const hooks = { webhookSecret: WEBHOOK_SECRET };
    plugin = await startPlugin({
      features: [eventsServiceFactory, eventsPlugin, githubEvents, gitlabEvents],
      config: {
        integrations: forge.integrations,
        events: { modules: { github: hooks, gitlab: hooks } },
        plumbline: {
          clusters: {
            prod: { repository: `git@127.0.0.1:${dialect.path}.git`, path: 'clusters/prod' },
            twin: { repository: forge.url, path: 'clusters/prod' },
          },
          pullRequests: { comment: true },
        },
      },
    });
    await waitFor('the comment', async () => ownComments(bump).length > 0);
    await plugin.settled();
  });
  afterAll(async () => {
    await plugin?.stop();
    forge?.stop();
    await local?.remove();
  });

  it('is one repository in its SSH and its HTTP spelling', async () => {
    expect(await list(of('cart'))).toMatchObject([
      { title: 'outside', status: 'fork', stale: false },
      { title: 'bump', status: 'rendered', stale: false, clusters: ['prod', 'twin'] },
    ]);
    expect(mirrors()).toHaveLength(1);
    expect((await find('bump')).highlights[0].fields[0].origin.url).toMatch(
      new RegExp(`^${forge.url}(/-)?/blob/${bump.sha}/overlays/cart/kustomization.yaml#L\\d$`),
    );
  });

  it('comments on what is rendered, beside a copy of its marker', async () => {
    expect(forge.comments).toMatchObject([
      { body: expect.stringContaining('honestly') },
      { number: bump.number, author: BOT },
    ]);
    for (const text of ['1.4.2', '1.5.0', bump.sha, 'http://portal.test/']) {
      expect(ownComments(bump)[0].body).toContain(text);
    }
  });

  it('asks only for the list when the target moves and no diff changes', async () => {
    const base = local.commit({ 'README.md': 'Hello' });

    expect(await requestsDuring(() => sendWebhook(forge.url, true))).toEqual(['GET 304']);
    expect(await find('bump')).toMatchObject({ baseRevision: base, stale: false });
  });

  it('edits its comment after a force push, which a webhook tells of', async () => {
    local.git('branch', '--delete', '--force', 'bump');
    local.commitOn('bump', cartAt('2.0.0'));
    forge.pushed(bump);
    await sendWebhook(forge.url, false);

    expect(ownComments(bump)).toMatchObject([{ body: expect.stringContaining('2.0.0') }]);
    expect(copy.body).toContain('honestly');
  });

  it("scans nothing for another repository's webhook", async () => {
    expect(await requestsDuring(() => sendWebhook(`${forge.url}-two`, true))).toEqual([]);
  });

  it('shows a refused comment, spoils nothing else, and makes up for it', async () => {
    forge.intercept = ({ route }) => (/^(PUT|PATCH)/.test(route) ? [403] : undefined);
    local.commitOn('bump', cartAt('2.1.0'));
    forge.pushed(bump);
    await plugin.scan();

    expect(await plugin.client.listPullRequests()).toMatchObject({ complete: true });
    expect(await find('bump')).toMatchObject({
      status: 'rendered',
      problems: [{ code: 'comment-failed', message: expect.stringContaining('answered 403') }],
    });

    forge.intercept = undefined;
    await plugin.scan();
    expect((await find('bump')).problems).toEqual([]);
    expect(ownComments(bump)).toMatchObject([{ body: expect.stringContaining('2.1.0') }]);
  });

  it('keeps the last diff while the API is down, stale once its target moves', async () => {
    const before = await find('bump');
    forge.intercept = () => [500];
    const base = local.commit({ 'README.md': 'Hello again' });
    await plugin.scan();

    expect(await find('bump')).toMatchObject({
      ...before,
      stale: true,
      problems: [{ code: 'diff-pending' }],
    });
    expect((await plugin.client.listClusters()).items[0]).toMatchObject({
      revision: base,
      git: { status: 'ok' },
      pullRequests: { status: 'failed', cause: expect.stringContaining('answered 500') },
    });

    forge.intercept = undefined;
    await plugin.scan();
    expect(await find('bump')).toMatchObject({ baseRevision: base, stale: false });
  });

  it('does not take a commit that the target got during the scan for a change of a pull request', async () => {
    const { intercept } = forge;
    const fetching = jest.spyOn(Mirrors.prototype, 'fetch');
    let late;
    forge.intercept = async () => {
      forge.intercept = intercept;
      await fetching.mock.results[0].value;
      local.commit({ 'team/mailer.yaml': deployment('mailer', 'mailer:9') });
      local.commitOn('late', cartAt('1.9.0'));
      late = forge.open('late');
    };
    await plugin.scan();
    fetching.mockRestore();

    expect(await find('late', { cluster: 'prod' })).toMatchObject({
      baseRevision: local.git('rev-parse', 'main'),
      changeCount: 1,
    });
    late.isOpen = false;
    await plugin.scan();
  });

  it('finds its comment again after a reopening', async () => {
    bump.isOpen = false;
    await plugin.scan();
    expect(await find('bump')).toBeUndefined();

    bump.isOpen = true;
    expect(await requestsDuring(() => plugin.scan())).toEqual(['GET 200', 'GET 200']);
    expect(await find('bump')).toMatchObject({ status: 'rendered' });
    expect(ownComments(bump)).toHaveLength(1);
  });

  it('shows that a secret is rotated, and no secret or token anywhere', async () => {
    const file = 'base/cart/secret.yaml';
    local.commitOn('rotate', { [file]: fleet[file].replace(PLANTED_SECRET, 'planted-rotated') });
    local.commitOn('mangle', { [file]: fleet[file].replace(PLANTED_SECRET, '"planted-mangled') });
    const pulls = [forge.open('rotate'), forge.open('mangle')];
    await plugin.scan();
    const listed = await list();
    const changes = await Promise.all(
      listed.map(({ id }) => plugin.client.listChanges({ pullRequest: id })),
    );

    expect(listed.slice(0, 2)).toMatchObject([{ status: 'broken' }, { status: 'rendered' }]);
    expect(changes[1].items[0]).toMatchObject({
      object: { kind: 'Secret' },
      fields: [{ before: { $hidden: true }, after: { $hidden: true } }],
    });
    expect(pulls.map(ownComments)).toMatchObject([
      [{ body: expect.stringContaining('password') }],
      [{ body: expect.stringContaining(file) }],
    ]);
    const gitConfig = readFileSync(join(mirrors()[0], 'config'), 'utf8');
    const everything = JSON.stringify([
      listed,
      changes,
      forge.comments,
      plugin.log,
      gitConfig,
      await plugin.dump(),
    ]);
    for (const secret of [
      'planted-',
      btoa('planted-'.slice(0, 6)),
      btoa(`${dialect.gitUser}:${forge.token}`),
    ]) {
      expect(everything).not.toContain(secret);
    }
  });
});

describe('many pull requests', () => {
  const titles = Array.from({ length: 6 }, (_, index) => `topic-${index}`);
  const run = EnginePool.prototype.run;
  let local;
  let forge;
  let plugin;
  let spy;

  const list = async () => (await plugin.client.listPullRequests()).items;
  const find = async ({ number }) => (await list()).find(pull => pull.number === number);
  const push = (pull, files) => {
    local.commitOn(pull.title, files);
    forge.pushed(pull);
  };
  /** Has `action` stand in for the render of one pull request. It is given the real render. */
  const renderWith = (pull, action) =>
    spy.mockImplementation(function standIn(name, task, signal) {
      const render = () => run.call(this, name, task, signal);
      return task.head === pull.sha ? action(render) : render();
    });

  /** The heads that a scan renders. */
  async function rendered() {
    spy.mockClear();
    await plugin.scan();
    return spy.mock.calls.flatMap(([, task]) => task.head ?? []).sort();
  }

  beforeAll(async () => {
    local = new TestRepository(fleet);
    forge = await new FakeForge(github, local).start();
    for (const title of titles) {
      local.commitOn(title, cartAt(title));
      forge.open(title);
    }
    spy = jest.spyOn(EnginePool.prototype, 'run');
    plugin = await startPlugin({
      config: {
        integrations: forge.integrations,
        plumbline: { clusters: { prod: { repository: forge.url, path: 'clusters/prod' } } },
      },
    });
    await plugin.settled();
  });
  afterEach(() => spy.mockImplementation(run));
  afterAll(async () => {
    spy?.mockRestore();
    await plugin?.stop();
    forge?.stop();
    await local?.remove();
  });

  it('cost a render only for one whose head has moved', async () => {
    const [moved, retitled] = forge.pulls;
    expect((await list()).map(({ status }) => status)).toEqual(titles.map(() => 'rendered'));
    expect(await rendered()).toEqual([]);

    push(moved, cartAt('2.0.0'));
    retitled.draft = true;

    expect(await rendered()).toEqual([moved.sha]);
    expect(await find(retitled)).toMatchObject({ draft: true, stale: false });
  });

  it('pass one that takes long, which shows its earlier diff as stale', async () => {
    const [first, second, slow] = forge.pulls;
    const gate = Promise.withResolvers();
    [first, second, slow].forEach(pull => push(pull, cartAt(`next-${pull.number}`)));
    renderWith(slow, render => gate.promise.then(render));
    const scan = plugin.scan();
    try {
      for (const pull of [first, second]) {
        await waitFor('its diff', async () => (await find(pull)).headRevision === pull.sha);
      }
      expect(await find(slow)).toMatchObject({
        status: 'pending',
        stale: true,
        highlights: [{ fields: [{ after: 'cart:topic-2' }] }],
      });
    } finally {
      gate.resolve();
      await scan;
    }
    expect(await find(slow)).toMatchObject({ status: 'rendered', stale: false });
  });

  it('are not spoilt by one whose render crashes, which is tried again', async () => {
    const [other, crashing] = forge.pulls;
    [other, crashing].forEach(pull => push(pull, cartAt(`last-${pull.number}`)));
    renderWith(crashing, () => Promise.reject(new Error('Out of memory')));
    await plugin.scan();

    expect(await find(other)).toMatchObject({ status: 'rendered', headRevision: other.sha });
    expect(await find(crashing)).toMatchObject({
      status: 'broken',
      problems: [{ code: 'diff-failed', message: 'Out of memory' }],
    });

    spy.mockImplementation(run);
    await waitFor('another attempt', async () => (await rendered()).includes(crashing.sha));
    expect(await find(crashing)).toMatchObject({ status: 'rendered', changeCount: 1 });
  });

  it('are rendered again for a tag that moves only when they read it', async () => {
    const pinning = forge.pulls[3];
    local.git('tag', 'stable', forge.pulls[4].sha);
    push(pinning, {
      'apps/prod/cart.yaml': kustomization('cart', './overlays/cart').replace(
        'GitRepository, name: flux-system',
        'GitRepository, name: stable',
      ),
      'clusters/prod/stable.yaml': `apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: { name: stable, namespace: flux-system }
spec: { interval: 1h, url: '${forge.url}', ref: { tag: stable } }
`,
    });
    const images = async () =>
      (await plugin.client.listChanges({ pullRequest: (await find(pinning)).id })).items
        .filter(({ object }) => object.kind === 'Deployment')
        .map(({ fields }) => fields[0].after);
    await plugin.scan();
    expect(await images()).toEqual(['cart:topic-4']);

    local.git('tag', '--force', 'stable', forge.pulls[5].sha);

    expect(await rendered()).toEqual([pinning.sha]);
    expect(await images()).toEqual(['cart:topic-5']);
  });

  it('concern an entity when they delete its namespace, though none of its objects', async () => {
    const pull = forge.pulls[5];
    push(pull, { 'clusters/prod/shop.yaml': null });
    await plugin.scan();

    expect((await plugin.client.listPullRequests(of('mailer'))).items).toMatchObject([
      { number: pull.number, highlights: [{ object: { kind: 'Namespace' }, pruned: true }] },
    ]);
  });

  it('keep the gravest changes of a huge one, and say that there are more', async () => {
    const huge = forge.pulls[4];
    const settings = index =>
      `{ apiVersion: v1, kind: ConfigMap, metadata: { name: c${index}, namespace: shop } }`;
    push(huge, {
      'clusters/prod/all.yaml': Array.from({ length: 5000 }, (_, at) => settings(at)).join(
        '\n---\n',
      ),
      'base/cart/kustomization.yaml': 'resources: [deployment.yaml, secret.yaml]\n',
    });
    await plugin.scan();

    expect(
      await plugin.client.listChanges({ pullRequest: (await find(huge)).id, limit: 1 }),
    ).toMatchObject({
      items: [{ action: 'removed', object: { name: 'cart-cache' } }],
      totalItems: 5000,
      complete: false,
      problems: [{ code: 'diff-truncated' }],
    });
  });
});

it('lists a pull request into a branch that only a second source follows', async () => {
  const local = new TestRepository(fleet);
  const forge = await new FakeForge(github, local).start();
  local.commit({
    'apps/prod/cart.yaml': kustomization('cart', './overlays/cart').replace(
      'GitRepository, name: flux-system',
      'GitRepository, name: next',
    ),
    'clusters/prod/next.yaml': `apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: { name: next, namespace: flux-system }
spec: { interval: 1h, url: '${forge.url}', ref: { branch: next } }
`,
  });
  local.git('branch', 'next');
  local.commitOn('bump', {
    ...cartAt('1.5.0'),
    'team/mailer.yaml': deployment('mailer', 'mailer:2'),
  });
  forge.open('bump', { base: 'next' });
  const plugin = await startPlugin({
    config: {
      integrations: forge.integrations,
      plumbline: { clusters: { prod: { repository: forge.url, path: 'clusters/prod' } } },
    },
  });
  try {
    await plugin.settled();

    expect((await plugin.client.listPullRequests(of('cart'))).items).toMatchObject([
      { status: 'rendered', stale: false, highlights: [{ fields: [{ after: 'cart:1.5.0' }] }] },
    ]);
    expect(await plugin.client.listPullRequests(of('mailer'))).toMatchObject({
      items: [],
      complete: true,
    });
  } finally {
    await plugin.stop();
    forge.stop();
    await local.remove();
  }
});
