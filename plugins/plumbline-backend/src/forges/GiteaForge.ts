import { getGiteaRequestOptions, GiteaIntegrationConfig } from '@backstage/integration';
import { z } from 'zod';
import { identified, pullRequestWith } from './answers';
import { fetchTransport } from './fetchTransport';
import { Forge, ListedPullRequest } from './Forge';
import { ForgeApi } from './ForgeApi';
import { PagedList } from './PagedList';
import { RateLimits } from './RateLimits';

/** Gitea's default maximum. A server may give fewer. */
const PAGE_SIZE = 50;

const side = z.object({ label: z.string(), sha: z.string(), repo_id: z.number() });
const pull = pullRequestWith(side).transform(
  ({ number, title, html_url, user, draft, base, head }): ListedPullRequest => ({
    number,
    title,
    url: html_url,
    author: user?.login,
    draft,
    targetBranch: base.label,
    headRevision: head.sha,
    headRef: `refs/pull/${number}/head`,
    // Any reader may open one by pushing to refs/for/. Its head is on no branch, so it has no label.
    fork: head.repo_id !== base.repo_id || head.label === '',
  }),
);
const comment = identified.extend({ body: z.string(), user: identified.nullish() });

/** One Gitea repository. */
export class GiteaForge implements Forge {
  readonly #api;
  readonly #path;
  readonly #pulls;
  #account?: { id: number };

  /** `slug` is `owner/name`, as it stands in a URL. */
  constructor(config: GiteaIntegrationConfig, slug: string, limits: RateLimits) {
    this.#api = new ForgeApi({
      name: 'Gitea',
      url: `${config.baseUrl}/api/v1`,
      limits,
      transport: fetchTransport(),
      authorization: async () => getGiteaRequestOptions(config).headers?.Authorization,
    });
    this.#path = `/repos/${slug}`;
    this.#pulls = new PagedList(
      this.#api,
      {
        path: `${this.#path}/pulls?state=open&sort=oldest&limit=${PAGE_SIZE}`,
        subject: `the pull requests of ${slug}`,
        needs: 'the scope read:repository',
        schema: z.array(pull),
      },
      { size: PAGE_SIZE, idOf: ({ number }) => number },
    );
  }

  listOpenPullRequests(signal: AbortSignal) {
    return this.#pulls.readAll(signal);
  }

  async listOwnComments(number: number, signal: AbortSignal) {
    this.#account ??= await this.#api.call(
      { path: '/user', subject: 'its account', needs: 'the scope read:user', schema: identified },
      signal,
    );
    // This list has no pages.
    const comments = await this.#api.call(
      {
        path: `${this.#path}/issues/${number}/comments`,
        subject: `the comments on #${number}`,
        needs: 'the scope write:issue',
        schema: z.array(comment),
      },
      signal,
    );
    return comments.filter(({ user }) => user?.id === this.#account?.id);
  }

  async writeComment(
    number: number,
    { id, body }: { id?: number; body: string },
    signal: AbortSignal,
  ) {
    await this.#api.call(
      {
        method: id ? 'PATCH' : 'POST',
        path: `${this.#path}/issues/${id ? `comments/${id}` : `${number}/comments`}`,
        body: { body },
        subject: `a comment on #${number}`,
        needs: 'the scope write:issue',
        schema: identified,
      },
      signal,
    );
  }
}
