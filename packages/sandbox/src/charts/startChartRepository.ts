import { hash } from 'node:crypto';
import { once } from 'node:events';
import { cp, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { runAsNewUser, scratchFolder } from '../process/scratch';
import { packageChart } from './packageChart';

/** A Helm repository on loopback. */
export interface ChartRepository {
  url: string;
  /** With its port, as an allow-list takes it. */
  host: string;
  /** The paths that were asked for, in order. */
  requests: string[];
  /** While this is set, every request gets 503. */
  isDown: boolean;
  /** Packs a chart, adds it to the index, and gives the path of its `.tgz`. */
  publish(...chart: Parameters<typeof packageChart>): Promise<string>;
  stop(): Promise<void>;
}

/** Serves what `helm package` and `helm repo index` make, as a static host does. */
export async function startChartRepository(): Promise<ChartRepository> {
  const folder = await scratchFolder();
  const index = () => runAsNewUser('helm', ['repo', 'index', folder]);
  let indexed = index();
  const server = createServer(async ({ url = '', headers }, response) => {
    // eslint-disable-next-line @typescript-eslint/no-use-before-define
    const { requests, isDown } = repository;
    requests.push(url);
    const content = await readFile(join(folder, basename(url))).catch(() => undefined);
    if (isDown || !content) {
      response.writeHead(isDown ? 503 : 404).end();
      return;
    }
    const etag = `"${hash('sha1', content)}"`;
    response.writeHead(headers['if-none-match'] === etag ? 304 : 200, { etag }).end(content);
  });
  await Promise.all([indexed, once(server.listen(0, '127.0.0.1'), 'listening')]);
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  const repository: ChartRepository = {
    url: `http://${host}`,
    host,
    requests: [],
    isDown: false,
    async publish(...chart) {
      const archive = await packageChart(...chart);
      const copy = join(folder, basename(archive));
      indexed = indexed.then(() => cp(archive, copy)).then(index);
      await indexed;
      return archive;
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return repository;
}
