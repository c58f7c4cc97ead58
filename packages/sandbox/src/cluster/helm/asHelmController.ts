import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { request } from 'node:https';
import { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { parse } from 'yaml';
import { run } from '../../process/run';
import { Kubectl } from '../Kubectl';

/** Runs helm, and gives its output. */
export type Helm = (...args: string[]) => Promise<string>;

/** Where a release's objects go, and where helm keeps its record of it. */
type Namespaces = { target: string; storage: string };

/**
 * Lends a helm that works as helm-controller's does. The program has no flag for its field manager or for a storage
 * namespace, so its requests pass through a relay that rewrites both. Its plugins are those in `folder/plugins`.
 */
export async function asHelmController<Result>(
  kubectl: Kubectl,
  folder: string,
  { target, storage }: Namespaces,
  use: (helm: Helm) => Promise<Result>,
): Promise<Result> {
  const { clusters, users } = parse(readFileSync(kubectl.kubeconfig, 'utf8'));
  const { server, 'certificate-authority': authority } = clusters[0].cluster;
  // The relay signs requests in, so only who knows this path may use it.
  const prefix = `/${randomUUID()}`;
  const relay = createServer(async (incoming, outgoing) => {
    if (!incoming.url?.startsWith(`${prefix}/`)) {
      outgoing.writeHead(404).end();
      return;
    }
    const url = new URL(server + incoming.url.slice(prefix.length));
    if (url.searchParams.has('fieldManager')) {
      url.searchParams.set('fieldManager', 'helm-controller');
    }
    const body = Buffer.concat(await incoming.toArray());
    const secrets = (namespace: string) => `/api/v1/namespaces/${namespace}/secrets`;
    const isRecord = /sh\.helm\.release\.v1|owner%3Dhelm/.test(url.href + body);
    if (isRecord && url.pathname.startsWith(secrets(target))) {
      url.pathname = url.pathname.replace(secrets(target), secrets(storage));
    }
    const { host: _host, ...headers } = incoming.headers;
    headers.authorization = `Bearer ${users[0].user.token}`;
    request(url, { method: incoming.method, headers, ca: readFileSync(authority) }, answer => {
      answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers));
    })
      .on('error', () => outgoing.destroy())
      .end(body);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');

  const kubeconfig = join(folder, 'kubeconfig');
  const address = `http://127.0.0.1:${(relay.address() as AddressInfo).port}${prefix}`;
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      'current-context': 'relay',
      clusters: [{ name: 'relay', cluster: { server: address } }],
      contexts: [{ name: 'relay', context: { cluster: 'relay', namespace: target } }],
    }),
    { mode: 0o600 },
  );
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    KUBECONFIG: kubeconfig,
    HELM_PLUGINS: join(folder, 'plugins'),
  };
  try {
    return await use((...args) => run('helm', args, { cwd: folder, env }));
  } finally {
    relay.close();
    relay.closeAllConnections();
  }
}
