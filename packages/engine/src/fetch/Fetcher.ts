/** One GET. */
export interface DownloadRequest {
  url: string;
  /** It is a path of a registry's `/v2/` API: the allow-list judges it without that prefix, and a token is got for it. */
  registry?: boolean;
  accept?: string;
  /** As `sha256:HEX`. Other content is refused, and this content is never asked for twice. */
  digest?: string;
}

/** What a GET gave. */
export interface Download {
  /** In the cache, on this machine. */
  file: string;
  /** As `sha256:HEX`. */
  digest: string;
  /** The address of the next page, where the answer has one. */
  next?: string;
}

/** A bare mirror on this machine. */
export interface FetchedMirror {
  url: string;
  directory: string;
}

/**
 * The one way to whatever a repository names. It takes and gives plain data, so that a worker thread can use one that
 * lives in another. Whatever cannot be had is an `ExternalError`.
 */
export interface Fetcher {
  download(request: DownloadRequest): Promise<Download>;
  /** A repository, with its branches and tags as they are now. */
  mirror(url: string): Promise<FetchedMirror>;
}
