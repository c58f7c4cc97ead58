import { json } from 'node:stream/consumers';
import * as z from 'zod/mini';
import { AllowAdvice, AllowedSource, authorizationFor, findAllowed, notAllowed } from './AllowList';
import { atMost } from './atMost';
import { DownloadRequest } from './Fetcher';
import { failureOf, FetchFailure } from './FetchFailure';

const MAX_REDIRECTS = 10;
const MAX_TOKEN_BYTES = 2 ** 20;
const REDIRECTS = [301, 302, 303, 307, 308];
const tokenAnswer = z.object({
  token: z.optional(z.string()),
  access_token: z.optional(z.string()),
});

type Headers = Record<string, string | undefined>;

/** GETs within an allow-list. Each hop of a redirect is judged, and signed in to, on its own. */
export class HttpClient {
  /** By a registry's repository. */
  readonly #tokens = new Map<string, string | undefined>();

  constructor(
    private readonly allow: readonly AllowedSource[],
    private readonly advice?: AllowAdvice,
  ) {}

  /** The last answer, whatever its status. */
  async get(request: DownloadRequest, headers: Headers, signal: AbortSignal): Promise<Response> {
    const first = new URL(request.url);
    let url = first;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const address = { url: url.href, registry: request.registry };
      const source = findAllowed(this.allow, address);
      if (!source) {
        throw notAllowed(address, { from: hop > 0 ? first.host : undefined, advice: this.advice });
      }
      const response = await (request.registry
        ? this.#askRegistry(url, source, headers, signal)
        : send(url, { ...headers, authorization: authorizationFor(source, url) }, signal));
      const location = REDIRECTS.includes(response.status) && response.headers.get('location');
      if (!location) {
        return response;
      }
      await response.body?.cancel();
      url = URL.parse(location, url.href) ?? fail('it redirects to no address');
      if (url.protocol !== 'https:' && (first.protocol === 'https:' || url.protocol !== 'http:')) {
        fail('it redirects to an address without TLS');
      }
    }
    return fail(`it redirects more than ${MAX_REDIRECTS} times`);
  }

  /** A registry says in its refusal how to sign in. Tokens expire, so any refusal asks anew. */
  async #askRegistry(url: URL, source: AllowedSource, headers: Headers, signal: AbortSignal) {
    const repository = new URL('..', url).href;
    const ask = () =>
      send(url, { ...headers, authorization: this.#tokens.get(repository) }, signal);
    const response = await ask();
    const challenge = response.status === 401 && response.headers.get('www-authenticate');
    if (!challenge) {
      return response;
    }
    await response.body?.cancel();
    this.#tokens.set(
      repository,
      /^bearer /i.test(challenge)
        ? await this.#bearerToken(url, source, challenge, signal)
        : authorizationFor(source, url),
    );
    return ask();
  }

  async #bearerToken(url: URL, source: AllowedSource, challenge: string, signal: AbortSignal) {
    const parameter = (name: string) => new RegExp(`\\b${name}="([^"]*)"`).exec(challenge)?.[1];
    const realm = URL.parse(parameter('realm') ?? '') ?? fail('it names no place to sign in');
    if (realm.origin !== url.origin && !findAllowed(this.allow, { url: realm.href })) {
      throw notAllowed({ url: realm.href }, { from: url.host, advice: this.advice });
    }
    const name = new URL('..', url).pathname.slice('/v2/'.length, -1);
    realm.searchParams.set('service', parameter('service') ?? url.host);
    realm.searchParams.set('scope', `repository:${name}:pull`);
    // The token is as good as the password, and goes to the registry.
    const authorization = authorizationFor(source, url) && authorizationFor(source, realm);
    const response = await send(realm, { authorization }, signal);
    if (!response.ok) {
      await response.body?.cancel();
      throw failureOf(response);
    }
    const answer = tokenAnswer.safeParse(
      await json(atMost(MAX_TOKEN_BYTES, response)).catch(() => null),
    ).data;
    return `Bearer ${answer?.token || answer?.access_token || fail('it gives no token')}`;
  }
}

function send(address: URL, headers: Headers, signal: AbortSignal): Promise<Response> {
  // A chart's digest is that of its packed bytes, which must not be unpacked on the way.
  const all = { 'user-agent': 'plumbline', 'accept-encoding': 'identity', ...headers };
  return fetch(address.origin + address.pathname + address.search, {
    headers: Object.entries(all).filter(([, value]) => value !== undefined),
    redirect: 'manual',
    signal,
  });
}

function fail(why: string): never {
  throw new FetchFailure(why);
}
