import { once } from 'node:events';
import { createServer } from 'node:http';
import { Cluster } from './Cluster';

// A real API server cannot be made to fail on cue, so these answers are scripted.
const MAPS = {
  group: '',
  version: 'v1',
  kind: 'ConfigMap',
  plural: 'configmaps',
  namespaced: true,
};
let answers;
let requests;

const server = createServer((request, response) => {
  requests.push(request);
  const answer = request.url === '/apis' ? [200, {}] : answers.shift();
  if (answer === 'reset') {
    request.socket.destroy();
  } else if (answer) {
    response.writeHead(answer[0], answer[2]).end(JSON.stringify(answer[1]));
  }
});

function connect(options = {}) {
  const proxy = { url: `http://127.0.0.1:${server.address().port}`, headers: {} };
  return Cluster.connect({ proxy, readSecrets: true }, options);
}

const page = (name, token) => [
  200,
  { items: [{ metadata: { name } }], metadata: { continue: token } },
];
const busy = status => [status, {}, { 'retry-after': '0' }];
const names = async () => (await (await connect()).list(MAPS)).map(it => it.metadata.name);

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
beforeEach(() => {
  [answers, requests] = [[], []];
});
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

describe('a list', () => {
  it('goes on with the token that the server offers for an expired one', async () => {
    answers = [page('a', 'old'), [410, { metadata: { continue: 'new' } }], page('b')];
    expect(await names()).toEqual(['a', 'b']);
    expect(requests.at(-1).url).toBe('/api/v1/configmaps?limit=500&continue=new');
  });

  it('starts again when no token is offered', async () => {
    answers = [page('gone', 'old'), [410, {}], page('a', 'next'), page('b')];
    expect(await names()).toEqual(['a', 'b']);
  });

  it('outlasts throttling, a server that asks for time, and one reset', async () => {
    answers = [busy(429), busy(503), page('a', 'next'), 'reset', page('b')];
    expect(await names()).toEqual(['a', 'b']);
  });

  it.each([
    ['throttled', Array(5).fill(busy(429))],
    ['server-error', [[500, {}]]],
    ['server-error', [[200, {}]]],
    ['server-error', [[200, 'a login page']]],
    ['server-error', Array(4).fill([410, {}])],
    ['timeout', [[504, {}]]],
    ['unauthorized', [[401, {}]]],
    ['unreachable', ['reset', 'reset']],
  ])('fails as %s, and gives no part of itself: %#', async (reason, failures) => {
    answers = [page('a', 'next'), ...failures];
    await expect(names()).rejects.toMatchObject({ reason });
  });

  it('ends when the caller gives up', async () => {
    const controller = new AbortController();
    const list = (await connect({ signal: controller.signal })).list(MAPS);
    controller.abort(new Error('enough'));
    await expect(list).rejects.toThrow('enough');
  });

  it('times out when no answer comes', async () => {
    const list = connect({ timeoutMs: 200 }).then(cluster => cluster.list(MAPS));
    await expect(list).rejects.toMatchObject({ reason: 'timeout' });
  });
});

describe('a kind', () => {
  it.each([
    ['unknown-kind', [404, {}]],
    ['unknown-kind', [200, { resources: [{ name: 'others/status', kind: 'ConfigMap' }] }]],
    ['server-error', [503, {}]],
  ])('is %s when discovery answers %j', async (reason, answer) => {
    answers = [answer];
    await expect((await connect()).resource(MAPS)).rejects.toMatchObject({ reason });
  });
});
