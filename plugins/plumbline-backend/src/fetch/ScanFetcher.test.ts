import { once } from 'node:events';
import { createServer } from 'node:http';
import { createMockDirectory } from '@backstage/backend-test-utils';
import { ScanFetcher } from './ScanFetcher';

const cache = createMockDirectory();

it('signs in for a configured cluster, but not for a registered one or for what a fork adds', async () => {
  const logins = [];
  const server = createServer(({ headers }, response) => {
    logins.push(headers.authorization);
    response.end('content');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const url = `http://${host}/index.yaml`;
  const fetch = { allow: [{ host, username: 'me', password: 'word' }] };
  const settings = { cacheFolder: cache.path, fetch };
  const metrics = { countLookups() {} };
  const fetcher = new ScanFetcher({ metrics, settings }, new AbortController().signal);
  const outcome = async client => {
    const { problem } = await fetcher.for(client)({ download: { url } });
    return problem?.code ?? 'given';
  };
  const fork = (...merged) => ({
    trusted: true,
    proposal: { fork: true, merged: new Set(merged) },
  });

  try {
    expect(await outcome({ trusted: true })).toBe('given');
    expect(await outcome(fork(url))).toBe('given');
    expect(await outcome(fork())).toBe('fetch-not-allowed');
    expect(await outcome({ trusted: false })).toBe('fetch-not-allowed');
    expect(logins).toEqual([`Basic ${btoa('me:word')}`]);
  } finally {
    server.close().closeAllConnections();
  }
});
