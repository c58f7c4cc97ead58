import { z } from 'zod';

/** An address that is safe as a link. */
export const pageUrl = z.url({ protocol: /^https?$/ });

/** An account or a comment, of which only the id matters. */
export const identified = z.object({ id: z.number() });

/** A pull request of GitHub, and of Gitea, which follows it. They differ in what a `side` has. */
export const pullRequestWith = <Side>(side: z.ZodType<Side>) =>
  z.object({
    number: z.number(),
    title: z.string(),
    html_url: pageUrl,
    user: z.object({ login: z.string() }).nullish(),
    draft: z.boolean().default(false),
    base: side,
    head: side,
  });
