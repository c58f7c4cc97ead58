import { ResponseError } from '@backstage/errors';
import { parseJson } from '@plumbline/model';
import {
  AcceptanceSummary,
  AcceptRequest,
  AcceptResponse,
  AppSummary,
  ChangeSummary,
  ClusterSummary,
  EntitySummary,
  FileSummary,
  FindingState,
  FindingSummary,
  ImportResponse,
  ListQuery,
  ObjectSummary,
  OriginSummary,
  OwnerSummary,
  Page,
  PullRequestSummary,
  RevokeRequest,
  RevokeResponse,
} from './api';

/** A backend caller passes its token. In the frontend, `fetchApi` adds the user's. */
export type RequestOptions = { token?: string };

type Query = Record<string, string | number | boolean | string[] | undefined>;

function withQuery(route: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `${route}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** The HTTP API of the Plumbline backend. A refusal is thrown as Backstage's `ResponseError`. */
export class PlumblineClient {
  readonly #discoveryApi;
  readonly #fetchApi;

  constructor(options: {
    discoveryApi: { getBaseUrl(pluginId: string): Promise<string> };
    fetchApi?: { fetch: typeof fetch };
  }) {
    this.#discoveryApi = options.discoveryApi;
    this.#fetchApi = options.fetchApi ?? globalThis;
  }

  listClusters(query: ListQuery = {}, options?: RequestOptions) {
    return this.#list<ClusterSummary>('clusters', query, options);
  }

  /**
   * `file` keeps the owners that read it; `object`, as `Kind/namespace/name`, those that render it; `unclaimed`, those
   * that deploy no entity.
   */
  listOwners(
    query: ListQuery & { file?: string; object?: string; unclaimed?: boolean } = {},
    options?: RequestOptions,
  ) {
    return this.#list<OwnerSummary>('owners', query, options);
  }

  listObjects(query: ListQuery = {}, options?: RequestOptions) {
    return this.#list<ObjectSummary>('objects', query, options);
  }

  /** All that set one field of the object with this `id`, oldest first. It waits for a render. */
  listOrigins(
    query: Omit<ListQuery, 'entity' | 'cluster'> & { object: string; path: string },
    options?: RequestOptions,
  ) {
    return this.#list<OriginSummary>('origins', query, options);
  }

  /** `search` keeps the paths that hold this text; `unread`, the YAML files that no owner reads. */
  listFiles(
    query: ListQuery & { search?: string; unread?: boolean } = {},
    options?: RequestOptions,
  ) {
    return this.#list<FileSummary>('files', query, options);
  }

  /** With `entity`, its parts. With `pullRequest`, the entities that it reaches. */
  listEntities(query: ListQuery & { pullRequest?: string } = {}, options?: RequestOptions) {
    return this.#list<EntitySummary>('entities', query, options);
  }

  listApps(query: ListQuery = {}, options?: RequestOptions) {
    return this.#list<AppSummary>('apps', query, options);
  }

  /** `pullRequest` keeps the one with that id. */
  listPullRequests(query: ListQuery & { pullRequest?: string } = {}, options?: RequestOptions) {
    return this.#list<PullRequestSummary>('pull-requests', query, options);
  }

  /** `unclaimed` keeps the changes to no entity. */
  listChanges(
    query: ListQuery & { pullRequest: string; unclaimed?: boolean },
    options?: RequestOptions,
  ) {
    return this.#list<ChangeSummary>('changes', query, options);
  }

  /** What is merged, and not yet applied: what the next reconciliation, or resuming, changes. */
  listUnappliedChanges(query: ListQuery = {}, options?: RequestOptions) {
    return this.#list<ChangeSummary>('changes', { ...query, unapplied: true }, options);
  }

  /** Without `state`, findings in every state. `manager` keeps those of one writer, or with `unknown` of none. */
  listFindings(
    query: ListQuery & { state?: FindingState[]; manager?: string } = {},
    options?: RequestOptions,
  ) {
    return this.#list<FindingSummary>('findings', query, options);
  }

  listAcceptances(query: ListQuery = {}, options?: RequestOptions) {
    return this.#list<AcceptanceSummary>('acceptances', query, options);
  }

  /** Fails with 409, and writes nothing, when the last scan saw another value for any of the findings. */
  accept(request: AcceptRequest, options?: RequestOptions) {
    return this.#request<AcceptResponse>('acceptances', options, request);
  }

  revoke(request: RevokeRequest, options?: RequestOptions) {
    return this.#request<RevokeResponse>('revocations', options, request);
  }

  /** The history as a YAML file, which `importBaseline` and `plumbline drift --baseline` read. */
  exportBaseline(query: Pick<ListQuery, 'entity' | 'cluster'> = {}, options?: RequestOptions) {
    return this.#send(withQuery('baseline', query), options);
  }

  /** Adds what the file has and the history lacks, all or none. */
  async importBaseline(yaml: string, query: { dryRun?: boolean } = {}, options?: RequestOptions) {
    const body = { type: 'application/yaml', text: yaml };
    return parseJson<ImportResponse>(await this.#send(withQuery('baseline', query), options, body));
  }

  /** Asks for a scan, and does not wait for it. */
  async requestScan(request: { cluster: string }, options?: RequestOptions): Promise<void> {
    await this.#request('scans', options, request);
  }

  #list<Item>(route: string, query: Query, options?: RequestOptions): Promise<Page<Item>> {
    return this.#request(withQuery(route, query), options);
  }

  async #request<Answer>(route: string, options?: RequestOptions, json?: object): Promise<Answer> {
    const body = json && { type: 'application/json', text: JSON.stringify(json) };
    return parseJson<Answer>(await this.#send(route, options, body));
  }

  async #send(route: string, options?: RequestOptions, body?: { type: string; text: string }) {
    const response = await this.#fetchApi.fetch(
      `${await this.#discoveryApi.getBaseUrl('plumbline')}/${route}`,
      {
        method: body ? 'POST' : 'GET',
        headers: {
          ...(body && { 'Content-Type': body.type }),
          ...(options?.token && { Authorization: `Bearer ${options.token}` }),
        },
        body: body?.text,
      },
    );
    if (!response.ok) {
      throw await ResponseError.fromResponse(response);
    }
    return response.text();
  }
}
