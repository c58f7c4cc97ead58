import { hash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { packageChart, startGitea, TestRepository } from '@plumbline/sandbox';
import { remotesOf } from './__testUtils__/remotes';
import { CHART_LAYER, ociRepository, pullArtifact } from './oci';
import { unpack } from './unpack';

const servers = [];
afterEach(() => servers.splice(0).forEach(server => server.close().closeAllConnections()));

async function serve(answer) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request);
    answer(response, request, seen.length);
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return { host, url: `http://${host}`, seen };
}

const redirectTo = location => response => response.writeHead(302, { location }).end();
const problemOf = promise => promise.then(() => undefined).catch(error => error.problem);
const read = async (allow, request, options) =>
  String(await remotesOf(allow, options).remotes.read(request));

describe('downloads', () => {
  it('asks nothing of a host that is not allowed, and says what would allow it', async () => {
    const { host, url, seen } = await serve(response => response.end());
    expect(await problemOf(read([], { url: `${url}/acme/index.yaml` }))).toMatchObject({
      code: 'fetch-not-allowed',
      severity: 'warning',
      allow: { host, paths: ['/acme/'] },
    });
    expect(seen).toEqual([]);
  });

  it('holds a redirect to the allow-list, and keeps credentials to their own host', async () => {
    const storage = await serve(response => response.end('chart'));
    const { host, url, seen } = await serve(redirectTo(`${storage.url}/a?signature=s`));
    const entry = { host, username: 'u', password: 'p' };
    expect(await problemOf(read([entry], { url }))).toMatchObject({
      code: 'fetch-not-allowed',
      allow: { host: storage.host },
    });
    expect(storage.seen).toEqual([]);

    expect(await read([entry, { host: storage.host }], { url })).toBe('chart');
    expect(seen[1].headers.authorization).toBe('Basic dTpw');
    expect(storage.seen[0].headers.authorization).toBeUndefined();
  });

  it('gives up on a circle of redirects', async () => {
    const { host, url } = await serve(redirectTo('/again'));
    await expect(read([{ host }], { url })).rejects.toThrow('redirects more than 10 times');
  });

  it('tries again after a fault that may pass, and not after one that will not', async () => {
    const flaky = await serve((response, _, count) =>
      count === 1 ? response.destroy() : response.writeHead(count === 2 ? 503 : 200).end('index'),
    );
    expect(await read([flaky], flaky)).toBe('index');

    for (const [status, headers] of [[404], [401], [429, { 'retry-after': '3600' }]]) {
      const { host, url, seen } = await serve(response =>
        response.writeHead(status, headers).end(),
      );
      await expect(read([{ host }], { url })).rejects.toThrow(`it answers ${status}`);
      expect(seen).toHaveLength(1);
    }
  });

  it('stops at the limits of size and time, and asks a silent host no more', async () => {
    const endless = await serve(response => response.write('x'.repeat(2000)));
    await expect(read([endless], endless, { limits: { bytes: 1000 } })).rejects.toThrow(
      'larger than 1000 bytes',
    );

    const { host, url, seen } = await serve(() => {});
    const { remotes } = remotesOf([{ host }], { limits: { seconds: 1 } });
    await expect(remotes.read({ url: `${url}/a` })).rejects.toThrow('takes over 1 s');
    await expect(remotes.read({ url: `${url}/b` })).rejects.toThrow('takes over 1 s');
    expect(seen.map(request => request.url)).not.toContain('/b');
  });

  it('asks once a moment, revalidates in the next, and never again for a digest', async () => {
    let content = 'one';
    const { host, url, seen } = await serve((response, { headers }) =>
      response
        .writeHead(headers['if-none-match'] === content ? 304 : 200, { etag: content })
        .end(content),
    );
    const { fetcher, cacheFolder } = remotesOf([{ host }]);
    const later = request => read([{ host }], request, { cacheFolder });
    await Promise.all([fetcher.download({ url }), fetcher.download({ url })]);
    expect(await later({ url })).toBe('one');
    expect(seen.map(({ headers }) => headers['if-none-match'])).toEqual([undefined, 'one']);

    content = 'two';
    expect(await later({ url })).toBe('two');
    const pinned = { url, digest: `sha256:${hash('sha256', 'two')}` };
    await later(pinned);
    content = 'three';
    expect(await later(pinned)).toBe('two');
    await expect(read([{ host }], pinned)).rejects.toThrow('does not have the digest');
    await expect(read([], pinned, { cacheFolder })).rejects.toThrow('is not allowed');
  });

  it("sends a registry's password to another host only if that is allowed", async () => {
    const realm = await serve(response => response.end('{"access_token":"t"}'));
    const { host } = await serve((response, { headers }) =>
      headers.authorization === 'Bearer t'
        ? response.end('{"tags":["1.0.0"]}')
        : response.writeHead(401, { 'www-authenticate': `Bearer realm="${realm.url}"` }).end(),
    );
    const tags = allow =>
      ociRepository(remotesOf(allow).remotes, `oci://${host}/a/b`, { insecure: true }).tags();
    const entry = { host, username: 'u', password: 'p' };
    await expect(tags([entry])).rejects.toThrow(`${realm.host}, to which ${host} refers, is not`);
    expect(realm.seen).toEqual([]);
    expect(await tags([entry, { host: realm.host }])).toEqual(['1.0.0']);
  });

  it('gets no token with the password for a registry that is spoken to without TLS', async () => {
    const challenge = { 'www-authenticate': 'Bearer realm="https://oci.invalid/token"' };
    const network = jest
      .spyOn(global, 'fetch')
      .mockImplementation(async url =>
        url.includes('/token')
          ? new Response('{"token":"t"}')
          : new Response('', { status: 401, headers: challenge }),
      );
    const signsIn = async insecure => {
      network.mockClear();
      const { remotes } = remotesOf([{ host: 'oci.invalid', username: 'u', password: 'p' }]);
      await problemOf(ociRepository(remotes, 'oci://oci.invalid/a', { insecure }).tags());
      return JSON.stringify(network.mock.calls).includes('Basic dTpw');
    };
    const outcomes = [await signsIn(false), await signsIn(true)];
    network.mockRestore();
    expect(outcomes).toEqual([true, false]);
  });

  it("reads every page of a registry's tags", async () => {
    const { host } = await serve((response, { url }) =>
      url.includes('last=a')
        ? response.end('{"tags":["b"]}')
        : response.writeHead(200, { link: '<list?last=a>; rel="next"' }).end('{"tags":["a"]}'),
    );
    const { remotes } = remotesOf([{ host }]);
    expect(await ociRepository(remotes, `oci://${host}/x`, { insecure: true }).tags()).toEqual([
      'a',
      'b',
    ]);
  });
});

describe('a private Gitea', () => {
  let gitea;
  let anyone;
  let member;
  beforeAll(async () => {
    gitea = await startGitea();
    const { host, username, password } = gitea.registry;
    await gitea.api('PATCH', `/admin/users/${username}`, {
      login_name: username,
      visibility: 'private',
    });
    anyone = [{ host, paths: [`/${username}/`] }];
    member = [{ ...anyone[0], username, password }];
  }, 120_000);
  afterAll(() => gitea?.stop());

  it('gives a chart by range, tag or digest, to those who sign in', async () => {
    const chart = { 'Chart.yaml': 'apiVersion: v2\nname: cart\nversion: 1.0.0\n' };
    for (const version of ['1.0.0', '1.2.0+build', '2.0.0']) {
      await gitea.registry.pushChart(await packageChart(chart, { version }));
    }
    const spec = {
      url: `${gitea.registry.url}/cart`,
      insecure: true,
      layerSelector: { mediaType: CHART_LAYER },
    };
    const pull = (ref, allow = member) => pullArtifact(remotesOf(allow).remotes, { ...spec, ref });

    const { tag, digest, layer } = await pull({ semver: '1.x' });
    expect(tag).toBe('1.2.0_build');
    expect((await pull({ digest, tag: '2.0.0' })).layer.digest).toBe(layer.digest);
    expect((await pull({ semver: '*', semverFilter: '^1\\.0' })).tag).toBe('1.0.0');
    await expect(pull({ semver: '3.x' })).rejects.toThrow('No tag of');
    await expect(pull({ tag: '9.9.9' })).rejects.toThrow('it answers 404');
    await expect(pull({ tag: '1.0.0' }, anyone)).rejects.toThrow('a username and a password');
  }, 60_000);

  it('gives an artifact that flux pushed', async () => {
    const files = { 'a.yaml': 'a: 1\n' };
    const pushed = await gitea.registry.pushArtifact('app', 'latest', files, {
      revision: 'main@c',
    });
    const { remotes } = remotesOf(member);
    const spec = { url: `${gitea.registry.url}/app`, insecure: true };
    const { digest, layer } = await pullArtifact(remotes, spec);
    expect(digest).toBe(pushed);
    expect(String((await unpack(readFileSync(layer.file))).get('a.yaml'))).toBe('a: 1\n');
  }, 60_000);

  it('mirrors a repository, for those who sign in and within a size', async () => {
    const files = new TestRepository({ 'a.yaml': 'a: 1\n', noise: randomBytes(2048) });
    const remote = await gitea.createRepository('app', { private: true });
    await remote.push(files);
    const url = `${gitea.url}/acme/app`;
    const repository = await remotesOf(member).remotes.repository(url);
    expect(await repository.resolve('main')).toBe(files.git('rev-parse', 'main'));
    expect(await problemOf(remotesOf(anyone).remotes.repository(url))).toMatchObject({
      code: 'fetch-failed',
    });
    const bounded = remotesOf(member, { limits: { repositoryBytes: 512 } }).remotes;
    expect(await problemOf(bounded.repository(url))).toMatchObject({
      code: 'fetch-failed',
      message: expect.stringContaining('larger than 512 bytes'),
    });
    await files.remove();
  }, 60_000);
});
