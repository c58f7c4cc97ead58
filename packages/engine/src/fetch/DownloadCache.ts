import { createHash, hash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readFile, rename, rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Download } from './Fetcher';

/** A download, with what lets its server say that it has not changed. */
type CachedDownload = { download: Download; etag?: string };

/**
 * Downloads in one flat folder: each content once, named by its digest, and a note of what each request last gave.
 * A file's time is that of its last use. Any may be deleted between two scans, and processes may share the folder.
 */
export class DownloadCache {
  constructor(private readonly folder: string) {}

  async find(key: string): Promise<CachedDownload | undefined> {
    try {
      const { etag, ...note } = JSON.parse(await readFile(this.#noteOf(key), 'utf8'));
      const file = this.#fileOf(note.digest);
      const now = new Date();
      await Promise.all([file, this.#noteOf(key)].map(path => utimes(path, now, now)));
      return { download: { ...note, file }, etag };
    } catch {
      return undefined;
    }
  }

  /** Stores content. Nothing finds it until it is noted. */
  async add(content: AsyncIterable<Uint8Array>): Promise<Download> {
    const sum = createHash('sha256');
    async function* summed() {
      for await (const chunk of content) {
        sum.update(chunk);
        yield chunk;
      }
    }
    return this.#inOneStep(async draft => {
      await pipeline(summed, createWriteStream(draft));
      const digest = `sha256:${sum.digest('hex')}`;
      await rename(draft, this.#fileOf(digest));
      return { file: this.#fileOf(digest), digest };
    });
  }

  note(key: string, { download: { digest, next }, etag }: CachedDownload): Promise<void> {
    return this.#inOneStep(async draft => {
      await writeFile(draft, JSON.stringify({ digest, next, etag }));
      await rename(draft, this.#noteOf(key));
    });
  }

  /** No reader sees half a file: each is written under another name first. */
  async #inOneStep<Result>(write: (draft: string) => Promise<Result>): Promise<Result> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const draft = join(this.folder, `${randomUUID()}.draft`);
    return write(draft).finally(() => rm(draft, { force: true }));
  }

  #fileOf(digest: string): string {
    return join(this.folder, digest.replace(':', '-'));
  }

  #noteOf(key: string): string {
    return join(this.folder, `${hash('sha256', key)}.json`);
  }
}
