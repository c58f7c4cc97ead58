import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { waitFor } from '@plumbline/sandbox';
import { ApiServer } from './ApiServer';
import { endpointOf } from './Endpoint';

const folder = mkdtempSync(join(tmpdir(), 'plumbline-kubeconfig-'));
const kubeconfig = join(folder, 'config');
const { signal } = new AbortController();
afterAll(() => rmSync(folder, { recursive: true }));

function endpoint(user, cluster = {}, edit = _config => {}) {
  const config = {
    'current-context': 'a',
    contexts: [{ name: 'a', context: { cluster: 'a', user: user && 'a' } }],
    clusters: [
      { name: 'without-a-server', cluster: {} },
      { name: 'a', cluster: { server: 'https://cluster.invalid', ...cluster } },
    ],
    users: [{ name: 'a', user }],
  };
  edit(config);
  writeFileSync(kubeconfig, JSON.stringify(config));
  return endpointOf({ kubeconfig, readSecrets: true });
}

const optionsFor = async (user, cluster?) => endpoint(user, cluster).options(signal);
const tokenOf = ({ headers }) => headers.authorization.replace('Bearer ', '');
const helper = script => ({ exec: { command: process.execPath, args: ['-e', script] } });
const base64 = text => Buffer.from(text).toString('base64');

describe('a kubeconfig', () => {
  it('may get its token from a file beside it', async () => {
    writeFileSync(join(folder, 'token'), 'mounted\n');
    expect(tokenOf(await optionsFor({ tokenFile: 'token', token: 'older' }))).toBe('mounted');
  });

  it('may get its token from an auth-provider', async () => {
    const provider = { name: 'oidc', config: { 'id-token': 'stored' } };
    expect(tokenOf(await optionsFor({ 'auth-provider': provider }))).toBe('stored');
  });

  it('may sign in with a certificate', async () => {
    writeFileSync(join(folder, 'key'), 'the key');
    const user = { 'client-certificate-data': base64('the certificate'), 'client-key': 'key' };
    expect(await optionsFor(user)).toMatchObject({ cert: 'the certificate', key: 'the key' });
  });

  it('says whom to trust even without a user', async () => {
    const cluster = { 'certificate-authority-data': base64('the CA'), 'tls-server-name': 'api' };
    expect(await optionsFor(undefined, cluster)).toMatchObject({
      ca: 'the CA',
      servername: 'api',
      rejectUnauthorized: true,
    });
  });

  it('acts as another user, with groups and all', async () => {
    const { headers } = await optionsFor({
      as: 'viewer',
      'as-uid': '7',
      'as-groups': ['a', 'b'],
      'as-user-extra': { 'acme.io/team': ['shop'] },
    });
    expect(headers).toEqual({
      'impersonate-user': 'viewer',
      'impersonate-uid': '7',
      'impersonate-group': ['a', 'b'],
      'impersonate-extra-acme.io%2Fteam': ['shop'],
    });
  });

  it('sends no credentials in clear, but still acts as the other user', async () => {
    const user = { token: 'planted', as: 'viewer' };
    const { agent: _, ...rest } = await optionsFor(user, { server: 'http://cluster.invalid' });
    expect(rest).toEqual({ headers: { 'impersonate-user': 'viewer' } });
  });

  it.each([{ 'as-groups': ['viewers'] }, { 'as-uid': '7' }, { 'as-user-extra': { team: ['a'] } }])(
    'is refused with %j and no user to act as, and does not use its own rights instead',
    user => expect(() => endpoint({ token: 'admin', ...user })).toThrow('needs "as"'),
  );

  it.each(['certificate-authority', 'certificate-authority-data'])(
    'is refused when it has a %s and would not use it',
    key => {
      const cluster = { [key]: base64('the CA'), 'insecure-skip-tls-verify': true };
      expect(() => endpoint({}, cluster)).toThrow('insecure-skip-tls-verify');
    },
  );

  it.each(['context', 'cluster', 'user'])('is refused when two of a %s may be meant', kind => {
    const repeat = config => config[`${kind}s`].push(config[`${kind}s`].at(-1));
    expect(() => endpoint({}, {}, repeat)).toThrow(`has more than one ${kind} "a"`);
  });

  it('keeps to its token while its tokenFile cannot be read', async () => {
    expect(tokenOf(await optionsFor({ tokenFile: 'absent', token: 'older' }))).toBe('older');
  });

  it('asks its proxy for a tunnel to the server', async () => {
    const asked = [];
    const proxy = createServer().on('connect', ({ url, headers }, socket) => {
      asked.push([url, headers['proxy-authorization'], headers.authorization]);
      socket.end('HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n');
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const cluster = { 'proxy-url': `http://me:word@127.0.0.1:${proxy.address().port}` };
    const answer = new ApiServer(endpoint({ token: 'planted' }, cluster)).get('/apis');
    await expect(answer.finally(() => proxy.close())).rejects.toThrow('502');
    expect(asked).toEqual([['cluster.invalid:443', `Basic ${base64('me:word')}`, undefined]]);
  });

  it.each([
    [
      { exec: { command: './absent', installHint: 'Ask for it.' } },
      './absent was not found. Ask for it.',
    ],
    [helper('console.error("Sign in first."); process.exit(1)'), 'failed: Sign in first.'],
    [helper('console.log("{}")'), 'printed no ExecCredential'],
    [{ tokenFile: 'absent' }, 'names a tokenFile that cannot be read'],
    [{ 'auth-provider': { name: 'gcp' } }, 'Sign in with an exec helper'],
    [{ exec: { args: [] } }, 'has no valid users[a].user.exec.command'],
  ])('says why it gives no credentials: %#', async (user, cause) => {
    await expect(optionsFor(user)).rejects.toMatchObject({
      reason: 'bad-kubeconfig',
      message: expect.stringContaining(cause),
    });
  });

  it('is not quoted when it, or what its helper prints, is broken', async () => {
    const failures = [
      await optionsFor(helper('console.log("planted")')).catch(error => error),
      await optionsFor({ token: ['planted'] }).catch(error => error),
      await optionsFor({}, { 'proxy-url': 'ftp://me:planted@proxy.invalid' }).catch(error => error),
    ];
    expect(failures.map(it => it.reason)).toEqual(Array(3).fill('bad-kubeconfig'));
    expect(failures.join()).not.toContain('planted');
    writeFileSync(kubeconfig, 'users:\n  - token: planted\n bad: [');
    expect(() => endpointOf({ kubeconfig, readSecrets: true })).toThrow(/YAML at line \d\.$/);
  });
});

describe('a credential helper', () => {
  it('is told the cluster, and that nobody is there to answer', async () => {
    const { exec } = helper(
      'console.log(JSON.stringify({status: {token: process.env.KUBERNETES_EXEC_INFO}}))',
    );
    const apiVersion = 'client.authentication.k8s.io/v1';
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { zone: 'a' } }];
    const options = await optionsFor(
      { exec: { ...exec, apiVersion, provideClusterInfo: true } },
      { extensions },
    );
    expect(JSON.parse(tokenOf(options))).toEqual({
      apiVersion,
      kind: 'ExecCredential',
      spec: {
        interactive: false,
        cluster: { server: 'https://cluster.invalid', config: { zone: 'a' } },
      },
    });
  });

  it('is not run for a user who has a token', async () => {
    expect(tokenOf(await optionsFor({ token: 'own', exec: { command: './absent' } }))).toBe('own');
  });

  it('runs again once its token has expired, and once for all who wait', async () => {
    const { options } = endpoint(
      helper(`const file = ${JSON.stringify(join(folder, 'runs'))};
        fs.appendFileSync(file, 'x');
        const token = fs.readFileSync(file, 'utf8');
        const expirationTimestamp = token === 'x' ? '2000-01-01T00:00:00Z' : '2999-01-01T00:00:00Z';
        console.log(JSON.stringify({ status: { token, expirationTimestamp } }));`),
    );
    const all = await Promise.all([signal, signal, signal, signal].map(options));
    expect(all.map(tokenOf)).toEqual(['x', 'xx', 'xx', 'xx']);
  });

  it('is stopped when the caller gives up', async () => {
    const file = join(folder, 'pid');
    const controller = new AbortController();
    const waiting = helper(
      `fs.writeFileSync(${JSON.stringify(file)}, String(process.pid)); setTimeout(() => {}, 6e5)`,
    );
    const answer = new ApiServer(endpoint(waiting), { signal: controller.signal }).get('/apis');
    await waitFor('the helper', async () => readFileSync(file, 'utf8'));
    controller.abort(new Error('enough'));
    await expect(answer).rejects.toThrow('enough');
    await waitFor("the helper's end", async () => {
      expect(() => process.kill(Number(readFileSync(file, 'utf8')), 0)).toThrow('ESRCH');
      return true;
    });
  }, 60_000);
});
