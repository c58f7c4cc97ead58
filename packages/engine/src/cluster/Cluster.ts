import { remembered } from '../remembered';
import { Capabilities } from '../render/ClusterEntry';
import { ApiServer } from './ApiServer';
import { endpointOf } from './Endpoint';
import { ListFilter, listPages } from './listPages';
import { readCapabilities } from './readCapabilities';
import { asFailure, ReadFailure } from './ReadFailure';
import { OpenApiDocument, Schema } from './Schema';
import { ClusterConnection, LiveObject, Resource, VersionedKind } from './types';

type Version = { version: string };
type GroupList = { groups?: { name: string; preferredVersion: Version; versions?: Version[] }[] };
type ResourceList = { resources?: { name: string; kind: string; namespaced: boolean }[] };

/** A cluster, read with `get` and `list`. Discovery and schemas are fetched once, and only for the groups asked for. */
export class Cluster {
  readonly #documents = new Map<string, Promise<unknown>>();

  private constructor(
    private readonly server: ApiServer,
    private readonly groups: GroupList,
    private readonly readSecrets: boolean,
  ) {}

  /** Throws a {@link ReadFailure} when the cluster cannot be read at all. So does every method. */
  static async connect(
    connection: ClusterConnection,
    options: { signal?: AbortSignal; timeoutMs?: number } = {},
  ): Promise<Cluster> {
    const server = new ApiServer(endpointOf(connection), options);
    return new Cluster(server, await server.get<GroupList>('/apis'), connection.readSecrets);
  }

  capabilities(): Promise<Capabilities> {
    return readCapabilities(this.server);
  }

  /** One of Flux's kinds, at the version that the cluster prefers or, if that lacks it, at another. */
  async anyVersionOf(group: string, kind: string): Promise<Resource> {
    const served = this.groups.groups?.find(({ name }) => name === group);
    for (const { version } of served ? [served.preferredVersion, ...(served.versions ?? [])] : []) {
      const found = await this.resource({ group, kind, version }).catch(asFailure);
      if (!(found instanceof ReadFailure)) {
        return found;
      }
      if (found.reason !== 'unknown-kind') {
        throw found;
      }
    }
    throw new ReadFailure(
      'unknown-kind',
      `The cluster does not serve ${kind} in ${group}. Check that the connection names a cluster that runs Flux.`,
    );
  }

  async resource({ group, version, kind }: VersionedKind): Promise<Resource> {
    if (group === '' && kind === 'Secret' && !this.readSecrets) {
      throw new ReadFailure(
        'secrets-not-read',
        'Secrets are not read. Set readSecrets on the connection to check them.',
        {},
        { readSecrets: true },
      );
    }
    const list = await this.#document<ResourceList>(groupPath({ group, version })).catch(asFailure);
    if (list instanceof ReadFailure && list.answer.status !== 404) {
      throw list;
    }
    const served = list instanceof ReadFailure ? [] : (list.resources ?? []);
    const found = served.find(entry => entry.kind === kind && !entry.name.includes('/'));
    if (!found) {
      throw new ReadFailure(
        'unknown-kind',
        `The cluster does not serve ${kind} in ${apiVersionOf({ group, version })}. Install its CustomResourceDefinition, or declare a version that is served.`,
      );
    }
    return { group, version, kind, plural: found.name, namespaced: found.namespaced };
  }

  async schema(kind: VersionedKind): Promise<Schema> {
    const path = `/openapi/v3${groupPath(kind)}`;
    const schema = Schema.ofKind(await this.#document<OpenApiDocument>(path), kind);
    if (!schema) {
      throw new ReadFailure(
        'unknown-kind',
        `${path} does not describe ${kind.kind}, so its defaults are not known. If the kind is new, scan again.`,
      );
    }
    return schema;
  }

  /** Without a namespace, the whole cluster's. */
  async list(resource: Resource, namespace = '', filter: ListFilter = {}): Promise<LiveObject[]> {
    const items = await listPages(this.server, collectionPath(resource, namespace), filter).catch(
      error => Promise.reject(withRule(asFailure(error), 'list', resource, namespace)),
    );
    // The items of a built-in list do not say what they are.
    const type = { apiVersion: apiVersionOf(resource), kind: resource.kind };
    return items.map(item => Object.assign(item, type));
  }

  async get(resource: Resource, namespace: string, name: string): Promise<LiveObject | undefined> {
    const path = `${collectionPath(resource, namespace)}/${encodeURIComponent(name)}`;
    const object = await this.server.get<LiveObject>(path).catch(asFailure);
    if (!(object instanceof ReadFailure)) {
      return object;
    }
    if (object.answer.status === 404) {
      return undefined;
    }
    throw withRule(object, 'get', resource, namespace);
  }

  #document<T>(path: string): Promise<T> {
    return remembered(this.#documents, path, () => this.server.get(path)) as Promise<T>;
  }
}

type GroupVersion = Pick<VersionedKind, 'group' | 'version'>;

function apiVersionOf({ group, version }: GroupVersion): string {
  return group ? `${group}/${version}` : version;
}

function groupPath({ group, version }: GroupVersion): string {
  const root = group ? `/apis/${encodeURIComponent(group)}` : '/api';
  return `${root}/${encodeURIComponent(version)}`;
}

function collectionPath(resource: Resource, namespace: string): string {
  const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
  return `${groupPath(resource)}${scope}/${resource.plural}`;
}

/** Says a refusal as the RBAC rule that would mend it. */
function withRule(failure: ReadFailure, verb: string, resource: Resource, namespace: string) {
  if (failure.reason !== 'forbidden') {
    return failure;
  }
  const { group, plural } = resource;
  const rule = `{apiGroups: ["${group}"], resources: [${plural}], verbs: [get, list]}`;
  const [where, role] = namespace ? [` in ${namespace}`, 'Role'] : ['', 'ClusterRole'];
  return new ReadFailure(
    'forbidden',
    `May not ${verb} ${plural}${where}. Bind a ${role} with the rule ${rule}.`,
    failure.answer,
    { apiGroup: group, resource: plural },
  );
}
