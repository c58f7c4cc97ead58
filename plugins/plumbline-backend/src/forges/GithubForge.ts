import { z } from 'zod';
import { identified, pullRequestWith } from './answers';
import { Forge, ListedPullRequest } from './Forge';
import { ForgeApi } from './ForgeApi';
import { octokitTransport } from './octokitTransport';
import { PagedList } from './PagedList';
import { RateLimits } from './RateLimits';

const PAGE_SIZE = 100;
const WRITE = 'the permission "Pull requests: write"';

/** A fork that has been deleted is null. */
const side = z.object({ ref: z.string(), sha: z.string(), repo: identified.nullable() });
const pull = pullRequestWith(side).transform(
  ({ number, title, html_url, user, draft, base, head }): ListedPullRequest => ({
    number,
    title,
    url: html_url,
    author: user?.login,
    draft,
    targetBranch: base.ref,
    headRevision: head.sha,
    headRef: `refs/pull/${number}/head`,
    fork: !head.repo || head.repo.id !== base.repo?.id,
  }),
);
const comment = identified.extend({ body: z.string().default(''), user: identified.nullish() });
const viewer = z
  .object({ data: z.object({ viewer: z.object({ databaseId: z.number() }) }) })
  .transform(({ data }) => ({ id: data.viewer.databaseId }));

/** One repository on GitHub or GitHub Enterprise. */
export class GithubForge implements Forge {
  readonly #api;
  readonly #path;
  readonly #graphqlPath;
  readonly #pulls;
  #account?: { id: number };

  /** `slug` is `owner/name`, as it stands in a URL. */
  constructor(
    apiUrl: string,
    token: () => Promise<string | undefined>,
    slug: string,
    limits: RateLimits,
  ) {
    this.#api = new ForgeApi({
      name: 'GitHub',
      url: apiUrl,
      limits,
      transport: octokitTransport(new URL(apiUrl).host),
      authorization: () => token().then(value => value && `Bearer ${value}`),
    });
    this.#path = `/repos/${slug}`;
    // Enterprise Server has /api/graphql beside /api/v3.
    this.#graphqlPath = apiUrl.endsWith('/v3') ? '/../graphql' : '/graphql';
    this.#pulls = new PagedList(
      this.#api,
      {
        path: `${this.#path}/pulls?state=open&sort=created&direction=asc&per_page=${PAGE_SIZE}`,
        subject: `the pull requests of ${slug}`,
        needs: 'the permission "Pull requests: read"',
        schema: z.array(pull),
      },
      { size: PAGE_SIZE, idOf: ({ number }) => number },
    );
  }

  listOpenPullRequests(signal: AbortSignal) {
    return this.#pulls.readAll(signal);
  }

  async listOwnComments(number: number, signal: AbortSignal) {
    // `GET /user` refuses the token of an App, while this names its bot.
    this.#account ??= await this.#api.call(
      {
        method: 'POST',
        path: this.#graphqlPath,
        body: { query: '{ viewer { databaseId } }' },
        subject: 'its account',
        needs: WRITE,
        schema: viewer,
      },
      signal,
    );
    const comments = await new PagedList(
      this.#api,
      {
        path: `${this.#path}/issues/${number}/comments?per_page=${PAGE_SIZE}`,
        subject: `the comments on #${number}`,
        needs: WRITE,
        schema: z.array(comment),
      },
      { size: PAGE_SIZE, idOf: ({ id }) => id },
    ).readAll(signal);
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
        needs: WRITE,
        schema: identified,
      },
      signal,
    );
  }
}
