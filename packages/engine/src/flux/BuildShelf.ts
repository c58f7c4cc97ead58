import { BuildCache } from '@plumbline/kustomize';
import { LRUCache } from 'lru-cache';
import { KustomizationBuild } from './buildKustomization';
import { FinishedObjects } from './finishObjects';

/** Each counts once for every way in which it was finished. */
const MAX_OBJECTS = 200_000;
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
  readonly #builds = new LRUCache<string, KustomizationBuild[]>({
    maxSize: MAX_OBJECTS,
    sizeCalculation: builds => builds.reduce((sum, build) => sum + this.#sizeOf(build), 0),
  });
  readonly #keys = new WeakMap<KustomizationBuild, string>();
  readonly #finished = new WeakMap<KustomizationBuild, Map<string, FinishedObjects>>();

  /** `parsed` gets the files that its builds parse. */
  constructor(readonly parsed: BuildCache) {}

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
    const room = Math.floor(MAX_OBJECTS / BUILDS_A_KEY / (build.objects.length + 1));
    this.#finished.set(build, new Map(all.slice(-Math.max(Math.min(room, FINISHES_A_BUILD), 2))));
    const key = this.#keys.get(build);
    if (key !== undefined && all.length > 1) {
      // So that it is weighed again.
      this.keep(key, build);
    }
  }

  #sizeOf(build: KustomizationBuild): number {
    return (build.objects.length + 1) * (this.#finished.get(build)?.size ?? 1);
  }
}
