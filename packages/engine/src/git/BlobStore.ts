import { LRUCache } from 'lru-cache';
import { ProblemError } from '../ProblemError';
import { GitCommand } from './GitCommand';

const MIB = 1024 * 1024;
const CACHE_BYTES = 64 * MIB;
const BATCH_BYTES = 8 * MIB;
/** What a blob costs beside its content. */
const ENTRY_BYTES = 256;

/** A blob, before it is read. */
export interface BlobRef {
  id: string;
  size: number;
}

/** The content of files, by blob id, shared by every snapshot of a repository. */
export class BlobStore {
  readonly #git: GitCommand;
  readonly #cache = new LRUCache<string, Buffer>({
    maxSize: CACHE_BYTES,
    sizeCalculation: content => content.length + ENTRY_BYTES,
  });

  constructor(git: GitCommand) {
    this.#git = git;
  }

  /** Starting git costs as much as reading hundreds of files, so a miss also reads ahead, into `likelyNext`. */
  read(blob: BlobRef, likelyNext: () => Iterable<BlobRef>): Buffer {
    return this.#cache.get(blob.id) ?? this.#readBatch(this.#batchFrom(blob, likelyNext()))[0];
  }

  /** Reads blobs whose sizes are not known, and gives those. `undefined` when they are too large, or one is missing. */
  load(ids: string[]): Map<string, number> | undefined {
    try {
      const contents = ids.length > 0 ? this.#readBatch(ids, BATCH_BYTES) : [];
      return new Map(ids.map((id, index) => [id, contents[index].length]));
    } catch (error) {
      if (!(error instanceof ProblemError)) {
        throw error;
      }
      return undefined;
    }
  }

  #batchFrom(first: BlobRef, candidates: Iterable<BlobRef>): string[] {
    const ids = new Set([first.id]);
    let bytes = first.size;
    for (const { id, size } of candidates) {
      if (bytes + size <= BATCH_BYTES && !ids.has(id) && !this.#cache.has(id)) {
        ids.add(id);
        bytes += size;
      }
    }
    return [...ids];
  }

  #readBatch(ids: string[], maxBytes?: number): Buffer[] {
    const output = this.#git.runSync(
      ['cat-file', '--batch=%(objectsize)', '--buffer'],
      `${ids.join('\n')}\n`,
      maxBytes,
    );
    let offset = 0;
    return ids.map(id => {
      const start = output.indexOf('\n', offset) + 1;
      const size = Number(output.toString('latin1', offset, start));
      if (Number.isNaN(size)) {
        throw this.#git.lacks(id);
      }
      offset = start + size + 1;
      // Copied, since one cached slice would keep the whole batch in memory.
      const content = Buffer.from(output.subarray(start, start + size));
      this.#cache.set(id, content);
      return content;
    });
  }
}
