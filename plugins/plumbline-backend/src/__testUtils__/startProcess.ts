import { PlumblineClient } from '@plumbline/backstage-plugin-common';
import { startBackend, waitFor } from '@plumbline/sandbox';
import { describedFetch } from './describedFetch';
import { of } from './startPlugin';

/** Starts the plugin in a process of its own, as `startBackend` does, and gives what the tests ask of one. */
export async function startProcess(options) {
  const backend = await startBackend({ pollMs: 400, ...options });
  const clientFor = user =>
    new PlumblineClient({
      discoveryApi: { getBaseUrl: async () => backend.url },
      fetchApi: {
        fetch: (url, init) =>
          describedFetch(url, { ...init, headers: { ...init.headers, 'x-user': user } }),
      },
    });
  const client = clientFor('ada');
  const tasks = `${backend.url}/.backstage/scheduler/v1/tasks`;
  const readTasks = async () => (await (await fetch(tasks)).json()).tasks;
  const cluster = async (name = 'prod') => (await client.listClusters({ cluster: name })).items[0];
  const settled = () =>
    waitFor('the scans', async () =>
      (await client.listClusters()).items.every(
        it => !it.git.scanning && !it.pullRequests.scanning && !it.drift.scanning,
      ),
    );
  async function scan(name = 'prod') {
    await client.requestScan({ cluster: name });
    await settled();
    return cluster(name);
  }

  return Object.assign(backend, {
    client,
    clientFor,
    cluster,
    readTasks,
    scan,
    settled,
    trigger: id => fetch(`${tasks}/${id}/trigger`, { method: 'POST' }),
    /** The Deployment of an entity, and its image. */
    async workloadOf(name) {
      const { items } = await client.listObjects(of(name));
      const { id, keyValues } = items.find(({ ref }) => ref.kind === 'Deployment');
      const { path, value } = keyValues.find(({ label }) => label === 'image');
      return { id, path, image: value };
    },
    /** The sum of the series of a metric that have these attributes. */
    async metric(name, attributes = {}) {
      const fits = it => Object.entries(attributes).every(([key, value]) => it[key] === value);
      return (await backend.probe()).metrics
        .filter(it => it.name === `plumbline.${name}` && fits(it.attributes))
        .reduce((sum, { value }) => sum + value, 0);
    },
  });
}
