import { getHeapStatistics } from 'node:v8';
import { conceal, Fetcher, GitRepository, Limits, OwnerRender, Renderer } from '@plumbline/engine';
import type { HelmProgram } from './findHelm';
import { keyFields } from './keyFields';

/** A repository, the folder of its mirror, and what a render of it may use. */
export type Mirror = {
  url: string;
  directory: string;
  limits?: Limits;
  helm?: Partial<HelmProgram> & { seconds?: number };
  /** Added in the worker thread, by `withTaskPort`. */
  fetcher?: Fetcher;
};

/** With more of the heap in use, each task makes the thread forget one other repository. No one repository keeps more. */
const CROWDED = 1 / 2;

/** The last used is last. They outlive tasks, so that a render redoes only the owners whose inputs moved. */
const opened = new Map<string, { renderer: Renderer; helmStamp?: string }>();

/** Asked while a build is fresh, or storing its key values would build it again. */
function explainKeyFields({ objects, explain }: Pick<OwnerRender, 'objects' | 'explain'>): void {
  for (const object of objects) {
    const { ref, manifest } = object;
    for (const { path } of keyFields(ref, conceal(manifest), ref.kind === 'OCIRepository')) {
      explain(object, path);
    }
  }
}

/** This thread's view of a mirror, for one task. A thread that never `storesObjects` is spared their origins. */
export async function openMirror(
  { url, directory, limits, helm, fetcher }: Mirror,
  { storesObjects = true } = {},
) {
  let kept = opened.get(directory);
  opened.delete(directory);
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  const [oldest] = opened.keys();
  if (used > limit * CROWDED) {
    opened.get(oldest)?.renderer.repository.close();
    opened.delete(oldest);
  }
  if (!kept || kept.helmStamp !== helm?.stamp) {
    const repository = await GitRepository.mirror({ url, directory });
    const renderer = new Renderer(repository, {
      limits,
      keptBytes: limit * CROWDED,
      askAhead: storesObjects ? explainKeyFields : undefined,
      helm: { command: helm?.command, seconds: helm?.seconds },
    });
    kept = { renderer, helmStamp: helm?.stamp };
  }
  opened.set(directory, kept);
  const { renderer } = kept;
  return {
    repository: renderer.repository,
    renderer: fetcher ? renderer.fetchingWith(fetcher) : renderer,
  };
}
