import { BuildCache } from '@plumbline/kustomize';
import { LRUCache } from 'lru-cache';
import { KustomizationBuild } from './buildKustomization';
import { FinishedObjects } from './finishObjects';

/** What a build takes in memory, as measured on small objects. Each object takes more for each way that it is finished. */
const BYTES = { build: 4000, object: 600, value: 50, finishedObject: 600 };
const PARSED_SHARE = 0.1;
/** Enough for a branch, what a cluster has applied, and one more revision. */
const BUILDS_A_KEY = 3;
/** Clusters that share a folder differ in their variables. */
const FINISHES_A_BUILD = 32;
/** A question about a field may lead to the owners above, and to those that define its variables. */
const TRACES = 8;

/** Builds and what was made of them, each within a bound. What was used longest ago goes first. */
export class BuildShelf {
  /** The builds that know what set each field. They are large. */
  readonly traces = new LRUCache<KustomizationBuild, KustomizationBuild>({ max: TRACES });
  /** The files that its builds parse. */
  readonly parsed: BuildCache;
  readonly #builds: LRUCache<string, KustomizationBuild[]>;
  readonly #keys = new WeakMap<KustomizationBuild, string>();
  readonly #finished = new WeakMap<KustomizationBuild, Map<string, FinishedObjects>>();

  /** It takes about `bytes` at most, and uses the parsed files of the one `below`. */
  constructor(
    readonly bytes: number,
    below?: BuildShelf,
  ) {
    this.parsed = new BuildCache({ bytes: bytes * PARSED_SHARE, below: below?.parsed });
    this.#builds = new LRUCache({
      maxSize: Math.ceil(bytes * (1 - PARSED_SHARE)),
      sizeCalculation: builds => builds.reduce((sum, build) => sum + this.#sizeOf(build), 0),
    });
  }

  /** The latest first. */
  builds(key: string): readonly KustomizationBuild[] {
    return this.#builds.get(key) ?? [];
  }

  /** Adds a build, or makes it the latest. */
  keep(key: string, build: KustomizationBuild): void {
    const others = this.builds(key).filter(other => other !== build);
    this.#keys.set(build, key);
    this.#builds.set(key, [build, ...others].slice(0, BUILDS_A_KEY));
  }

  finished(build: KustomizationBuild, finish: string): FinishedObjects | undefined {
    const all = this.#finished.get(build);
    const finished = all?.get(finish);
    if (all && finished && all.size > 1) {
      all.delete(finish);
      all.set(finish, finished);
    }
    return finished;
  }

  keepFinished(build: KustomizationBuild, finish: string, finished: FinishedObjects): void {
    const all = [...(this.#finished.get(build) ?? []), [finish, finished] as const];
    // One that outgrew the shelf would be dropped whole.
    const room = Math.floor(this.bytes / 8 / (build.objects.length * BYTES.finishedObject));
    this.#finished.set(build, new Map(all.slice(-Math.max(Math.min(room, FINISHES_A_BUILD), 2))));
    const key = this.#keys.get(build);
    if (key !== undefined && all.length > 1) {
      // So that it is weighed again.
      this.keep(key, build);
    }
  }

  #sizeOf(build: KustomizationBuild): number {
    const finishes = this.#finished.get(build)?.size ?? 1;
    const anObject = BYTES.object + finishes * BYTES.finishedObject;
    return BYTES.build + build.objects.length * anObject + (build.values ?? 0) * BYTES.value;
  }
}
