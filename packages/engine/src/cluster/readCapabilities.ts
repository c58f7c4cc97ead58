import { Capabilities } from '../render/ClusterEntry';
import { ApiServer } from './ApiServer';
import { asFailure, ReadFailure } from './ReadFailure';

/** All groups and their kinds in one answer. A server before 1.30, or a proxy, may answer with the groups alone. */
const AGGREGATED =
  'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json';

type Served = {
  responseKind?: { kind?: string };
  subresources?: Served[];
};
type Discovery = {
  items?: {
    metadata?: { name?: string };
    versions?: { version: string; resources?: Served[] }[];
  }[];
  groups?: { versions: { groupVersion: string }[] }[];
  versions?: string[];
};

/** What helm learns of a cluster before it renders: its version, and each API version and kind, a subresource's too. */
export async function readCapabilities(server: ApiServer): Promise<Capabilities> {
  const [{ gitVersion }, ...served] = await Promise.all([
    server.get<{ gitVersion: string }>('/version'),
    discover(server, '/api'),
    discover(server, '/apis'),
  ]);
  return { kubeVersion: gitVersion, apiVersions: [...new Set(served.flat())].sort() };
}

async function discover(server: ApiServer, root: string): Promise<string[]> {
  const { items, groups = [], versions } = await server.get<Discovery>(root, {}, AGGREGATED);
  if (items) {
    return items.flatMap(group =>
      (group.versions ?? []).flatMap(({ version, resources = [] }) =>
        namesOf(
          [group.metadata?.name, version].filter(Boolean).join('/'),
          resources
            .flatMap(it => [it, ...(it.subresources ?? [])])
            .map(it => it.responseKind ?? {}),
        ),
      ),
    );
  }
  const apiVersions = versions ?? groups.flatMap(it => it.versions.map(one => one.groupVersion));
  const lists = apiVersions.map(async apiVersion => {
    const list = await server
      .get<{ resources?: { kind: string }[] }>(`${root}/${apiVersion}`)
      .catch(asFailure);
    // As helm does, it goes on without the kinds of an API service that is down.
    return namesOf(apiVersion, list instanceof ReadFailure ? [] : (list.resources ?? []));
  });
  return (await Promise.all(lists)).flat();
}

function namesOf(apiVersion: string, kinds: { kind?: string }[]): string[] {
  return [apiVersion, ...kinds.flatMap(({ kind }) => (kind ? `${apiVersion}/${kind}` : []))];
}
