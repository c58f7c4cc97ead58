import { Download, DownloadRequest, FetchedMirror, Fetcher } from './Fetcher';
export class NetworkFetcher implements Fetcher {
  download(_: DownloadRequest): Promise<Download> {
    throw new Error('soon');
  }
  mirror(_: string): Promise<FetchedMirror> {
    throw new Error('soon');
  }
}
