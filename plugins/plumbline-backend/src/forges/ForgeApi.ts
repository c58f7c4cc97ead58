import { z } from 'zod';
import { RateLimits } from './RateLimits';
import { ApiAnswer, ApiRequest, Transport, waitAskedBy } from './Transport';

/** How to reach the API of one forge. */
interface ApiOptions {
  name: 'Gitea' | 'GitHub' | 'GitLab';
  url: string;
  transport: Transport;
  limits: RateLimits;
  /** The header's value. An App's token expires, so each request asks. */
  authorization(): Promise<string | undefined>;
}

/** One call, and what to say when it fails. */
export interface Call<Result> {
  method?: ApiRequest['method'];
  /** From the API's address on. */
  path: string;
  body?: object;
  /** What it is for, as in "Gitea answered 403 for ...". */
  subject: string;
  /** The right that the credentials must have. */
  needs: string;
  schema: z.ZodType<Result>;
}

/** Only the system's messages are safe to show: `fetch` quotes a header that it refuses. */
function rootCause(error: Error & { code?: unknown }): string {
  if (error.cause) {
    return rootCause(error.cause as Error);
  }
  return error.code ? error.message || String(error.code) : error.name;
}

/** The REST API of a forge. It keeps to rate limits, and checks the shape of each answer. */
export class ForgeApi {
  readonly #options;
  readonly #key;

  constructor(options: ApiOptions) {
    this.#options = options;
    this.#key = `integrations.${options.name.toLowerCase()}`;
  }

  /** The answer's body. */
  async call<Result>(call: Call<Result>, signal: AbortSignal): Promise<Result> {
    return this.read(call, await this.send(call, signal));
  }

  /** Sends a call. With an `etag`, the answer may be a 304. */
  async send(call: Call<unknown>, signal: AbortSignal, etag?: string): Promise<ApiAnswer> {
    const { name, url, transport, limits } = this.#options;
    const authorization = await this.#options.authorization();
    const pausedUntil = limits.pausedUntil(authorization);
    if (pausedUntil) {
      throw this.#rateLimit(pausedUntil);
    }
    const answer = await transport({
      method: call.method ?? 'GET',
      url: new URL(`${url}${call.path}`).href,
      headers: { ...(authorization && { authorization }), ...(etag && { 'if-none-match': etag }) },
      body: call.body,
      signal,
    }).catch(error => {
      throw new Error(`Cannot reach ${name} at ${url}: ${rootCause(error)}`);
    });
    const wait = waitAskedBy(answer);
    if (wait !== undefined) {
      throw this.#rateLimit(limits.pause(authorization, wait));
    }
    return answer;
  }

  /** The body of an answer. Errors quote nothing of it, since a proxy's page may echo the request. */
  read<Result>({ subject, needs, schema }: Call<Result>, { status, body }: ApiAnswer): Result {
    const { name, url } = this.#options;
    if (status >= 300) {
      const advice: Record<number, string> = {
        401: `Check the token in ${this.#key}.`,
        403: `The token in ${this.#key} needs ${needs}.`,
        404: `Check that the repository has pull requests, and that ${this.#key} has a token with ${needs}.`,
      };
      const fix = advice[status] ?? 'The next scan tries again.';
      throw new Error(`${name} answered ${status} for ${subject}. ${fix}`);
    }
    const result = schema.safeParse(body);
    if (!result.success) {
      throw new Error(
        `${url} did not answer for ${subject} as ${name} does. Check the address in ${this.#key}.`,
      );
    }
    return result.data;
  }

  #rateLimit(end: Date): Error {
    return new Error(
      `${this.#options.name} takes no requests until ${end.toISOString()}: its rate limit is hit.`,
    );
  }
}
