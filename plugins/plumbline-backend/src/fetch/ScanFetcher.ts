import { toError } from '@backstage/errors';
import { DownloadRequest, ExternalError, NetworkFetcher, persistWithGit } from '@plumbline/engine';
import { getOrMake } from '../getOrMake';
import type { ScanServices } from '../scans/ScanContext';
import { admitSource, Client, isStrangers, Source } from './admitSource';
import { Answer, Ask } from './Reading';

type Services = Pick<ScanServices, 'hosts' | 'metrics' | 'mirrors' | 'settings'>;

function asAnswer(error: unknown): Answer {
  const { code, message, allow } =
    error instanceof ExternalError
      ? error.problem
      : { code: 'fetch-failed', message: toError(error).message, allow: undefined };
  return { problem: { code, message, ...(allow && { allow }) } };
}

/**
 * Does all the fetching of one scan, so the scan sees each remote at one moment. It lives in the main
 * thread, and so no credential enters a worker.
 */
export class ScanFetcher {
  readonly #services;
  readonly #signal;
  readonly #signedIn;
  readonly #anonymous;
  readonly #mirrors = new Map<string, Promise<Answer>>();

  constructor(services: Services, signal: AbortSignal) {
    const { cacheFolder, fetch } = services.settings;
    const open = fetch.allow.filter(it => it.username === undefined && it.password === undefined);
    this.#services = services;
    this.#signal = signal;
    const onDownload = (wasCached: boolean) => services.metrics.countLookups('download', wasCached);
    const options = { ...fetch, cacheFolder, signal, onDownload };
    this.#signedIn = new NetworkFetcher(options);
    this.#anonymous = new NetworkFetcher({ ...options, allow: open });
  }

  /** Answers within what a client may read. It fails only when the scan is aborted. */
  for(client: Client): Ask {
    return question =>
      ('mirror' in question
        ? this.#mirror(question.mirror, client)
        : this.#download(question.download, client)
      ).catch(error => {
        this.#signal.throwIfAborted();
        return asAnswer(error);
      });
  }

  async #download(request: DownloadRequest, client: Client): Promise<Answer> {
    const maySignIn = client.trusted && !isStrangers(client, request.url);
    return { given: await (maySignIn ? this.#signedIn : this.#anonymous).download(request) };
  }

  async #mirror(url: string, client: Client): Promise<Answer> {
    const source = admitSource(url, client, this.#services);
    if (source instanceof ExternalError) {
      throw source;
    }
    // Apart by login, or a client without one would find what was fetched for another.
    const key = `${this.#services.hosts.repositoryOf(source.address)} ${Boolean(source.authorization)}`;
    return getOrMake(this.#mirrors, key, () => this.#fetch(source));
  }

  async #fetch(source: Source): Promise<Answer> {
    const { mirrors, settings } = this.#services;
    const refs = await persistWithGit(
      source.address,
      signal => mirrors.fetch(source.address, signal, source),
      { seconds: settings.fetch.limits.seconds, signal: this.#signal },
    );
    const { url, directory } = mirrors.locate(source.address);
    return { given: { url, directory }, refs };
  }
}
