import { LRUCache } from 'lru-cache';
import { GitCommand } from './GitCommand';

const MIB = 1024 * 1024;
const CACHE_BYTES = 64 * MIB;
const BATCH_BYTES = 8 * MIB;
/** What a blob costs beside its content. */
const ENTRY_BYTES = 256;
/** With more, a second process is worth starting. */
const BLOBS_A_PROCESS = 2000;
const LIKELY_INPUT = /(\.(ya?ml|env|properties)|(^|\/)(Kustomization|\.sourceignore))$/;

/** Whether a file is worth reading before any build asks for it. */
export function isLikelyInput(path: string): boolean {
  return LIKELY_INPUT.test(path);
}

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

  /**
   * The sizes of these files' blobs. The likely inputs of builds are read meanwhile, so that git opens each only once.
   * `undefined` when those are too large, or a blob is missing.
   */
  async measure(files: { path: string; id: string }[]): Promise<Map<string, number> | undefined> {
    const sizes = new Map<string, number>();
    const wanted = new Map<string, boolean>();
    for (const { path, id } of files) {
      const known = this.#cache.peek(id);
      if (known) {
        sizes.set(id, known.length);
      } else {
        wanted.set(id, wanted.get(id) || isLikelyInput(path));
      }
    }
    const all = [...wanted];
    const shares = all.length > BLOBS_A_PROCESS ? [all.splice(all.length >> 1), all] : [all];
    const outcomes = await Promise.all(shares.map(share => this.#measureInto(sizes, share)));
    return outcomes.every(Boolean) ? sizes : undefined;
  }

  async #measureInto(sizes: Map<string, number>, blobs: [id: string, isRead: boolean][]) {
    if (blobs.length === 0) {
      return true;
    }
    const { status, stdout } = await this.#git.attempt(
      ['cat-file', '--batch-command=%(objectsize)', '--buffer'],
      {
        input: blobs.map(([id, isRead]) => `${isRead ? 'contents' : 'info'} ${id}\n`).join(''),
        encoding: 'latin1',
        maxBytes: BATCH_BYTES,
      },
    );
    let offset = 0;
    for (const [id, isRead] of status === 0 ? blobs : []) {
      const start = stdout.indexOf('\n', offset) + 1;
      const size = Number(stdout.slice(offset, start));
      if (Number.isNaN(size)) {
        return false;
      }
      sizes.set(id, size);
      if (isRead) {
        this.#cache.set(id, Buffer.from(stdout.slice(start, start + size), 'latin1'));
      }
      offset = isRead ? start + size + 1 : start;
    }
    return status === 0;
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

  #readBatch(ids: string[]): Buffer[] {
    const output = this.#git.runSync(
      ['cat-file', '--batch=%(objectsize)', '--buffer'],
      `${ids.join('\n')}\n`,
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
