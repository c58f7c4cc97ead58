import { once } from 'node:events';
import { createServer } from 'node:http';
import { get } from 'node:https';
import { endpointOf } from '../../cluster/Endpoint';

/**
 * Passes requests on to a real API server, as its viewer. That server cannot be made to fail on cue, so `fault` may
 * answer in its place, with `[status, body, headers]` or `'reset'`.
 */
export async function startGateway(plane) {
  const endpoint = endpointOf({ kubeconfig: plane.viewerKubeconfig, readSecrets: true });
  const gateway = { fault: (_url: URL): unknown => undefined };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, endpoint.url);
    const fault = gateway.fault(url);
    if (fault === 'reset') {
      request.socket.destroy();
    } else if (fault) {
      response.writeHead(fault[0], fault[2]).end(JSON.stringify(fault[1] ?? {}));
    } else {
      const options = await endpoint.options(new AbortController().signal);
      get(url, options, answer => answer.pipe(response.writeHead(answer.statusCode)));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(gateway, {
    proxy: { url: `http://127.0.0.1:${server.address().port}`, headers: {} },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  });
}
