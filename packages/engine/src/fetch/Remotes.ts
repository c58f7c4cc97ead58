import { readFile } from 'node:fs/promises';
import { LRUCache } from 'lru-cache';
import { GitRepository } from '../git/GitRepository';
import { remembered } from '../remembered';
import { notAllowed } from './AllowList';
import { Download, DownloadRequest, Fetcher } from './Fetcher';

const MIRRORS_KEPT = 256;

const NOTHING: Fetcher = {
  download: request => Promise.reject(notAllowed(request)),
  mirror: url => Promise.reject(notAllowed({ url })),
};

/** What lies outside a repository, at one moment: each question is put once, so both sides of a diff get one answer. */
export class Remotes {
  readonly #downloads = new Map<string, Promise<Download>>();
  readonly #repositories = new Map<string, Promise<GitRepository>>();

  /** `opened` has the mirrors by folder. They outlive the moment, and keep the files that they have read. */
  constructor(
    private readonly fetcher = NOTHING,
    private readonly opened = new LRUCache<string, Promise<GitRepository>>({ max: MIRRORS_KEPT }),
  ) {}

  /** A new moment. */
  through(fetcher: Fetcher): Remotes {
    return new Remotes(fetcher, this.opened);
  }

  download(request: DownloadRequest): Promise<Download> {
    return remembered(this.#downloads, JSON.stringify(request), () =>
      this.fetcher.download(request),
    );
  }

  /** The content of a download. */
  async read(request: DownloadRequest): Promise<Buffer> {
    return readFile((await this.download(request)).file);
  }

  /** Another repository, up to date. */
  repository(url: string): Promise<GitRepository> {
    return remembered(this.#repositories, url, async () => {
      const mirror = await this.fetcher.mirror(url);
      return remembered<Promise<GitRepository>>(this.opened, mirror.directory, () =>
        GitRepository.mirror(mirror),
      );
    });
  }
}
