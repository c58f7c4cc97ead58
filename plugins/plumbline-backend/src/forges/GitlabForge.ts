import { GitLabIntegration } from '@backstage/integration';
import { z } from 'zod';
import { identified, pageUrl } from './answers';
import { fetchTransport } from './fetchTransport';
import { Forge, ListedPullRequest } from './Forge';
import { ForgeApi } from './ForgeApi';
import { PagedList } from './PagedList';
import { RateLimits } from './RateLimits';

const PAGE_SIZE = 100;
const OLDEST_FIRST = `order_by=created_at&sort=asc&per_page=${PAGE_SIZE}`;
const WRITE = 'the scope api';

const mergeRequest = z
  .object({
    iid: z.number(),
    title: z.string(),
    web_url: pageUrl,
    author: z.object({ username: z.string() }).nullish(),
    draft: z.boolean().default(false),
    target_branch: z.string(),
    // Null until GitLab has prepared the request, and when its branch does not exist.
    sha: z.string().nullable(),
    source_project_id: z.number().nullable(),
    target_project_id: z.number(),
  })
  .transform((request): ListedPullRequest => ({
    number: request.iid,
    title: request.title,
    url: request.web_url,
    author: request.author?.username,
    draft: request.draft,
    targetBranch: request.target_branch,
    headRevision: request.sha ?? '',
    headRef: `refs/merge-requests/${request.iid}/head`,
    fork: request.source_project_id !== request.target_project_id,
  }));
const note = identified.extend({
  body: z.string(),
  author: identified.nullish(),
  system: z.boolean().default(false),
});

/** One GitLab project. */
export class GitlabForge implements Forge {
  readonly #api;
  readonly #path;
  readonly #requests;
  #account?: { id: number };

  /** `project` is its path, with every group. */
  constructor(integration: GitLabIntegration, project: string, limits: RateLimits) {
    const { apiBaseUrl, token } = integration.config;
    this.#api = new ForgeApi({
      name: 'GitLab',
      url: apiBaseUrl,
      limits,
      // The integration's fetch keeps to its `retry` settings, under which it would post a note twice.
      transport: fetchTransport((url, init) =>
        init.method === 'POST' ? fetch(url, init) : integration.fetch(url, init),
      ),
      // Unlike PRIVATE-TOKEN, this header does not follow a redirect to another host.
      authorization: async () => token && `Bearer ${token}`,
    });
    this.#path = `/projects/${encodeURIComponent(project)}/merge_requests`;
    this.#requests = new PagedList(
      this.#api,
      {
        path: `${this.#path}?state=opened&${OLDEST_FIRST}`,
        subject: `the merge requests of ${project}`,
        needs: 'the scope read_api',
        schema: z.array(mergeRequest),
      },
      { size: PAGE_SIZE, idOf: ({ number }) => number },
    );
  }

  listOpenPullRequests(signal: AbortSignal) {
    return this.#requests.readAll(signal);
  }

  async listOwnComments(number: number, signal: AbortSignal) {
    this.#account ??= await this.#api.call(
      { path: '/user', subject: 'its account', needs: WRITE, schema: identified },
      signal,
    );
    const notes = await new PagedList(
      this.#api,
      {
        path: `${this.#path}/${number}/notes?${OLDEST_FIRST}`,
        subject: `the comments on !${number}`,
        needs: WRITE,
        schema: z.array(note),
      },
      { size: PAGE_SIZE, idOf: ({ id }) => id },
    ).readAll(signal);
    return notes.filter(({ author, system }) => !system && author?.id === this.#account?.id);
  }

  async writeComment(
    number: number,
    { id, body }: { id?: number; body: string },
    signal: AbortSignal,
  ) {
    await this.#api.call(
      {
        method: id ? 'PUT' : 'POST',
        path: `${this.#path}/${number}/notes${id ? `/${id}` : ''}`,
        body: { body },
        subject: `a comment on !${number}`,
        needs: WRITE,
        schema: identified,
      },
      signal,
    );
  }
}
