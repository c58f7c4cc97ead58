import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';

/** An HTTP proxy that answers CONNECT, for servers on loopback. */
export async function startTunnel() {
  const targets = [];
  const sockets = [];
  const server = createServer().on('connect', ({ url }, client) => {
    const target = connect(Number(url.split(':')[1]), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(target).pipe(client);
    });
    targets.push(url);
    sockets.push(...[client, target].map(socket => socket.on('error', () => {})));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    targets,
    stop() {
      sockets.forEach(socket => socket.destroy());
      server.close();
    },
  };
}
