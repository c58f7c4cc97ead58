import { spawn } from 'node:child_process';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { TestRepository } from '@plumbline/sandbox';

/** A server on loopback for one test file: real Git repositories behind `git http-backend`, and plain files. */
export function useForge() {
  const repositories = new Map();
  const files = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const [path, query = ''] = request.url.split('?');
    const [, name, route] =
      /^\/acme\/([^/.]+)(?:\.git)?(\/info\/refs|\/git-upload-pack)$/.exec(path) ?? [];
    if (repositories.has(name)) {
      serveGit(repositories.get(name), { route, query }, request, response);
    } else {
      response.writeHead(files.has(path) ? 200 : 404).end(files.get(path));
    }
  });
  const forge = {
    host: '',
    requests,
    /** A new repository with these files on `main`, and its `url`. */
    repository(content) {
      const name = `repo${repositories.size}`;
      const url = `http://${forge.host}/acme/${name}`;
      const repository = Object.assign(new TestRepository(content), { url });
      repositories.set(name, repository);
      return repository;
    },
    /** Serves a file, and gives its URL. */
    file(path, content) {
      files.set(path, content);
      return `http://${forge.host}${path}`;
    },
  };
  beforeAll(async () => {
    await new Promise(resolve => server.listen(0, '127.0.0.1', resolve));
    forge.host = `127.0.0.1:${server.address().port}`;
  });
  afterAll(async () => {
    server.closeAllConnections();
    server.close();
    await Promise.all([...repositories.values()].map(repository => repository.remove()));
  });
  return forge;
}

async function serveGit(repository, { route, query }, request, response) {
  const child = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: repository.path,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
      PATH_INFO: `/.git${route}`,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'] ?? '',
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
    },
  });
  request.pipe(child.stdin);
  const output = await buffer(child.stdout);
  const end = output.indexOf('\r\n\r\n');
  const lines = String(output.subarray(0, end)).split('\r\n');
  const { Status = '200', ...headers } = Object.fromEntries(lines.map(line => line.split(': ')));
  response.writeHead(parseInt(Status, 10), headers).end(output.subarray(end + 4));
}
