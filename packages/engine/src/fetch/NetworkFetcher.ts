import { hash } from 'node:crypto';
import { join } from 'node:path';
import pLimit, { Limit } from 'p-limit';
import { GitCommand } from '../git/GitCommand';
import { GitRepository } from '../git/GitRepository';
import { withoutCredentials } from '../git/remoteUrl';
import { remembered } from '../remembered';
import { AllowAdvice, AllowedSource, authorizationFor, findAllowed, notAllowed } from './AllowList';
import { atMost } from './atMost';
import { DownloadCache } from './DownloadCache';
import { Download, DownloadRequest, FetchedMirror, Fetcher } from './Fetcher';
import { cannotFetch, failureOf, FetchFailure, Silence } from './FetchFailure';
import { HttpClient } from './HttpClient';
import { persist } from './persist';
import { persistWithGit } from './persistWithGit';

const REQUESTS_A_HOST = 6;
const LIMITS: FetchLimits = { bytes: 100 * 2 ** 20, repositoryBytes: 2 ** 31, seconds: 60 };

/** What one download or one fetch of a repository may use. */
export interface FetchLimits {
  /** Of a download. */
  bytes: number;
  /** Of a fetch. */
  repositoryBytes: number;
  /** With its retries. */
  seconds: number;
}

/** Where a fetcher may go, and where it keeps what it got. */
export interface NetworkOptions {
  allow: readonly AllowedSource[];
  /** It gets the folders `downloads` and `mirrors`. */
  cacheFolder: string;
  limits?: Partial<FetchLimits>;
  signal?: AbortSignal;
  /**
   * By default, it names the key of Backstage's config.
   * @internal
   */
  advice?: AllowAdvice;
  /**
   * Hears of each download that worked, and whether the cache had its content.
   * @internal
   */
  onDownload?(wasCached: boolean): void;
}

/** Fetches from the network, within an allow-list. It asks for each thing once, so make a new one to see what moved. */
export class NetworkFetcher implements Fetcher {
  readonly #downloads = new Map<string, Promise<Download>>();
  readonly #mirrors = new Map<string, Promise<FetchedMirror>>();
  readonly #queues = new Map<string, Limit>();
  /** The hosts that gave no answer, with why. A hundred charts need not each wait to learn that. */
  readonly #silent = new Map<string, string>();
  readonly #limits: FetchLimits;
  readonly #cache: DownloadCache;
  readonly #client: HttpClient;

  constructor(private readonly options: NetworkOptions) {
    this.#limits = { ...LIMITS, ...options.limits };
    this.#cache = new DownloadCache(join(options.cacheFolder, 'downloads'));
    this.#client = new HttpClient(options.allow, options.advice);
  }

  async download(request: DownloadRequest): Promise<Download> {
    const source = /^https?:\/\//i.test(request.url) && findAllowed(this.options.allow, request);
    if (!source) {
      throw notAllowed(request, this.options);
    }
    // What one user was given is not another's to find in the cache.
    const key = JSON.stringify([request.url, request.accept, request.digest, source.username]);
    return remembered(this.#downloads, key, () => this.#download(key, request));
  }

  async mirror(address: string): Promise<FetchedMirror> {
    const url = withoutCredentials(address);
    const source = findAllowed(this.options.allow, { url });
    if (!source) {
      throw notAllowed({ url }, this.options);
    }
    return remembered(this.#mirrors, url, async () => {
      const mirror = {
        url,
        directory: join(this.options.cacheFolder, 'mirrors', hash('sha1', url)),
      };
      const authorization = /^http/i.test(url) ? authorizationFor(source, new URL(url)) : undefined;
      const repository = await GitRepository.mirror(mirror);
      const limits = { bytes: this.#limits.repositoryBytes, seconds: this.#limits.seconds };
      await persistWithGit(
        url,
        signal => repository.fetch({ authorization, signal, limits, followRedirects: false }),
        this.#patience,
      );
      // A fetch within limits leaves a pack each time. If this fails, the mirror is only larger.
      await new GitCommand(mirror.directory).attempt(['--git-dir=.', 'gc', '--auto', '--quiet']);
      return mirror;
    });
  }

  async #download(key: string, request: DownloadRequest): Promise<Download> {
    const { download: cached, etag } = (await this.#cache.find(key)) ?? {};
    if (request.digest && cached) {
      this.options.onDownload?.(true);
      return cached;
    }
    const { origin, pathname } = new URL(request.url);
    let isAnswered = false;
    const attempt = async (signal: AbortSignal): Promise<Download> => {
      if (this.#silent.has(origin)) {
        throw new FetchFailure(this.#silent.get(origin)!);
      }
      const headers = { accept: request.accept, 'if-none-match': etag };
      const response = await this.#client.get(request, headers, signal);
      isAnswered = true;
      const download =
        response.status === 304 && cached ? cached : await this.#store(key, request, response);
      this.options.onDownload?.(download === cached);
      return download;
    };
    const inTurn = remembered(this.#queues, origin, () => pLimit(REQUESTS_A_HOST));
    return inTurn(() =>
      persist(attempt, this.#patience).catch(error => {
        if (error instanceof Silence && !isAnswered) {
          this.#silent.set(origin, error.message);
        }
        return cannotFetch(origin + pathname, error);
      }),
    );
  }

  async #store(key: string, request: DownloadRequest, response: Response): Promise<Download> {
    if (!response.ok) {
      await response.body?.cancel();
      throw failureOf(response);
    }
    const stored = await this.#cache.add(atMost(this.#limits.bytes, response));
    if (request.digest && stored.digest !== request.digest) {
      throw new FetchFailure(`its content does not have the digest ${request.digest}`);
    }
    const link = /<([^>]*)>\s*;\s*rel="?next/.exec(response.headers.get('link') ?? '')?.[1];
    const next = link && URL.parse(link, response.url)?.href;
    const download = { ...stored, ...(next && { next }) };
    await this.#cache.note(key, { download, etag: response.headers.get('etag') ?? undefined });
    return download;
  }

  get #patience() {
    return { seconds: this.#limits.seconds, signal: this.options.signal };
  }
}
