import { generateKeyPairSync } from 'node:crypto';
import { ConfigReader } from '@backstage/config';
import { BOT, FakeForge } from '../__testUtils__/FakeForge';
import { github } from '../__testUtils__/github';
import { gitlab } from '../__testUtils__/gitlab';
import { GitHosts } from './GitHosts';

jest.setTimeout(60_000);

const { signal } = new AbortController();
const sha = 'a'.repeat(40);
let server;
let hosts;
let forge;

const hostsFor = integrations => new GitHosts(new ConfigReader({ integrations }));
const numbers = async () => (await forge.listOpenPullRequests(signal)).map(pull => pull.number);
const openMany = count => Array.from({ length: count }, () => server.open('topic', { sha }));
const statuses = () => server.requests.splice(0).map(line => Number(line.slice(-3)));

function answerOnce(answer) {
  server.intercept = () => {
    server.intercept = undefined;
    return answer;
  };
}

async function start(dialect) {
  server = await new FakeForge(dialect).start();
  hosts = hostsFor(server.integrations);
  forge = hosts.forge(server.url);
}

afterEach(() => server.stop());

describe.each([github, gitlab])('the API of $name', dialect => {
  beforeEach(() => start(dialect));

  it('lists the open pull requests, and takes a deleted fork for a fork', async () => {
    server.open('a', { sha, draft: true, base: 'next' });
    server.open('b', { sha, isOpen: false });
    server.open('c', { sha, fork: true });
    server.open('d', { sha, fork: 'deleted' });

    expect(await forge.listOpenPullRequests(signal)).toMatchObject([
      {
        number: 1,
        title: 'a',
        url: expect.stringContaining(server.url),
        author: 'ada',
        draft: true,
        targetBranch: 'next',
        headRevision: sha,
        headRef: dialect.headRef(1),
        fork: false,
      },
      { number: 3, fork: true },
      { number: 4, fork: true },
    ]);
  });

  it('misses none when one closes and another opens between two pages', async () => {
    const [first] = openMany(150);
    server.intercept = ({ url }) => {
      if (url.searchParams.get('page') === '2' && first.isOpen) {
        first.isOpen = false;
        openMany(1);
      }
    };

    expect(await numbers()).toEqual(Array.from({ length: 150 }, (_, index) => index + 2));
  });

  it('is not sent a page again, yet sees a new page after a full one', async () => {
    openMany(99);
    await numbers();
    statuses();
    expect(await numbers()).toHaveLength(99);
    expect(statuses()).toEqual([304]);

    openMany(1);
    await numbers();
    openMany(1);
    expect(await numbers()).toHaveLength(101);
  });

  it.each([
    ['a passing fault', [502]],
    ['a short rate limit', [429, { message: 'a secondary rate limit' }, { 'retry-after': '1' }]],
  ])('tries again after %s', async (_, answer) => {
    openMany(1);
    answerOnce(answer);

    expect(await numbers()).toEqual([1]);
    expect(statuses()).toEqual([answer[0], 200]);
  });

  it.each([
    ['seconds', () => [429, {}, { 'retry-after': '120' }]],
    ['a date', () => [429, {}, { 'retry-after': new Date(Date.now() + 120_000).toUTCString() }]],
    ['no time', () => [403, { message: 'You have exceeded a secondary rate limit.' }]],
    [
      'a spent quota',
      () => [
        403,
        {},
        { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': Math.ceil(Date.now() / 1000) + 120 },
      ],
    ],
  ])('sends nothing during a long rate limit with %s, and goes on after it', async (_, answer) => {
    answerOnce(answer());
    await expect(numbers()).rejects.toThrow('rate limit');
    await expect(numbers()).rejects.toThrow('takes no requests until');
    const sibling = hosts.forge(`${server.url}-too`);
    await expect(sibling.listOpenPullRequests(signal)).rejects.toThrow('takes no requests until');
    expect(server.requests).toHaveLength(1);

    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 125_000);
    server.intercept = () => void clock.mockRestore();
    expect(await numbers()).toEqual([]);
  });

  it.each([
    ['Check the token', () => Object.assign(server, { token: 'another' })],
    ['answered 403', () => answerOnce([403])],
    ['answered 502', () => Object.assign(server, { intercept: () => [502] })],
    ['Check the address', () => answerOnce([200, '<html>'])],
    ['Check the address', () => server.open('a', { sha: 1 })],
    ['ECONNREFUSED', () => server.stop()],
  ])('says "%s", and gives no empty list', async (message, arrange) => {
    arrange();

    await expect(numbers()).rejects.toThrow(message);
  });

  it('does not quote a token that cannot be sent', async () => {
    server.token = 'planted\ntoken';
    forge = hostsFor(server.integrations).forge(server.url);

    await expect(numbers()).rejects.toThrow(/^Cannot reach \w+ at \S+: TypeError$/);
  });

  it('stops waiting for an answer when it is aborted', async () => {
    const controller = new AbortController();
    server.intercept = () => new Promise(() => controller.abort());

    await expect(forge.listOpenPullRequests(controller.signal)).rejects.toThrow('abort');
  });

  it('finds its own comment on a later page', async () => {
    Array.from({ length: 120 }, () => server.comment(1, 1, 'theirs'));
    server.comment(2, BOT, 'elsewhere');
    server.comment(1, BOT, 'ours');

    expect(await forge.listOwnComments(1, signal)).toMatchObject([{ id: 122, body: 'ours' }]);
  });

  it('does not post a comment again, which may have arrived', async () => {
    answerOnce([502]);

    await expect(forge.writeComment(1, { body: 'once' }, signal)).rejects.toThrow('502');
    expect(statuses()).toEqual([502]);
  });
});

describe('a GitHub App', () => {
  it("gives its installation's token to the API and to git", async () => {
    await start(github);
    openMany(1);
    const expires_at = new Date(Date.now() + 3_600_000).toISOString();
    server.intercept = ({ route, authorization }) =>
      /^bearer [\w-]+\.[\w-]+\.[\w-]+$/i.test(authorization)
        ? {
            'GET /api/v3/app/installations': [200, [{ id: 5, account: { login: 'acme' } }]],
            'POST /api/v3/app/installations/5/access_tokens': [
              201,
              { token: server.token, expires_at },
            ],
          }[route]
        : undefined;
    const privateKey = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
      type: 'pkcs1',
      format: 'pem',
    });
    const [{ host, apiBaseUrl }] = server.integrations.github;
    const apps = [{ appId: 1, clientId: 'id', clientSecret: 'secret', privateKey }];
    hosts = hostsFor({ github: [{ host, apiBaseUrl, apps }] });
    forge = hosts.forge(server.url);

    expect(await numbers()).toEqual([1]);
    expect(await hosts.remote(server.url)).toEqual({
      url: `${server.url}.git`,
      authorization: `Basic ${btoa(`x-access-token:${server.token}`)}`,
    });
  });
});
