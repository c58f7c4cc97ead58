import { once } from 'node:events';
import http, { IncomingMessage } from 'node:http';
import https, { RequestOptions } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { isJsonObject, JsonObject, parseJson } from '@plumbline/model';
import pLimit from 'p-limit';
import { Answer, failureOf, secondsToWait } from './Answer';
import { Endpoint } from './Endpoint';
import { ReadFailure } from './ReadFailure';

const CONCURRENT_REQUESTS = 6;

type Query = Record<string, string | undefined>;

/** Sends GET requests, and no others, to a Kubernetes API server. */
export class ApiServer {
  readonly #limit = pLimit(CONCURRENT_REQUESTS);

  constructor(
    private readonly endpoint: Endpoint,
    private readonly options: { signal?: AbortSignal; timeoutMs?: number } = {},
  ) {}

  /** Throws a {@link ReadFailure}, or the signal's reason once that is aborted. */
  get<T = JsonObject>(path: string, query: Query = {}, accept = 'application/json'): Promise<T> {
    const url = new URL(this.endpoint.url);
    url.pathname = url.pathname.replace(/\/$/, '') + path;
    for (const [name, value] of Object.entries(query)) {
      if (value) {
        url.searchParams.set(name, value);
      }
    }
    return this.#limit(async () => {
      for (let attempt = 1; ; attempt++) {
        const answer = await this.#send(url, accept, attempt === 1);
        if (answer.status === 200 && answer.body) {
          return answer.body as T;
        }
        const wait = secondsToWait(answer, attempt);
        if (wait === undefined) {
          throw failureOf(answer, path);
        }
        await sleep(wait * 1000, undefined, { signal: this.options.signal });
      }
    });
  }

  async #send(url: URL, accept: string, retriesReset: boolean): Promise<Answer> {
    const { signal: cancelled, timeoutMs = 60_000 } = this.options;
    cancelled?.throwIfAborted();
    const deadline = AbortSignal.timeout(timeoutMs);
    const signal = AbortSignal.any(cancelled ? [cancelled, deadline] : [deadline]);
    try {
      const request = await Promise.race([
        this.#authenticate(accept, signal),
        once(signal, 'abort'),
      ]);
      signal.throwIfAborted();
      return await exchange(url, { ...request, signal });
    } catch (error) {
      cancelled?.throwIfAborted();
      const { code, message } = error as NodeJS.ErrnoException;
      if (deadline.aborted) {
        throw new ReadFailure(
          'timeout',
          `${url.origin} gave no answer in ${timeoutMs / 1000} s. Check its load, the network and any credential helper.`,
        );
      }
      if (code === 'ECONNRESET' && retriesReset) {
        return this.#send(url, accept, false);
      }
      throw error instanceof ReadFailure
        ? error
        : new ReadFailure(
            'unreachable',
            `Cannot reach ${url.origin}: ${message || code}. Check the connection's server and certificate authority.`,
          );
    }
  }

  async #authenticate(accept: string, signal: AbortSignal): Promise<RequestOptions> {
    const options = await this.endpoint.options(signal);
    const headers = { accept, 'accept-encoding': 'gzip', 'user-agent': 'plumbline' };
    return { ...options, headers: { ...headers, ...options.headers } };
  }
}

async function exchange(url: URL, options: RequestOptions): Promise<Answer> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    (url.protocol === 'http:' ? http : https).get(url, options, resolve).on('error', reject);
  });
  const sent = Buffer.concat(await response.toArray());
  const bytes =
    response.headers['content-encoding'] === 'gzip' ? await promisify(gunzip)(sent) : sent;
  const answer = { status: response.statusCode!, retryAfter: response.headers['retry-after'] };
  try {
    const body = parseJson(bytes.toString());
    return isJsonObject(body) ? { ...answer, body } : answer;
  } catch {
    return answer;
  }
}
