import { BuildCache, Limits } from '@plumbline/kustomize';
import { stringifyJson } from '@plumbline/model';
import { LRUCache } from 'lru-cache';
import { fingerprint } from '../secrets/tracked';
import { buildKustomization, KustomizationBuild } from './buildKustomization';
import { Finish, FinishedObjects, finishObjects } from './finishObjects';
import { BUILD_FIELDS, BuildSpec } from './mergeSpec';
import { BuildTree, RemoteWanted } from './source/BuildTree';

const MAX_OBJECTS = 250_000;
/** Enough for a branch, what a cluster has applied, and the pull request at hand. */
const BUILDS_A_SPEC = 3;
/** Clusters that share a folder differ in their variables. */
const FINISHES_A_BUILD = 16;

/** Earlier builds. One is used again for as long as its read set holds, so only owners whose inputs moved are built. */
export class BuildMemory {
  readonly #builds = new LRUCache<string, KustomizationBuild[]>({
    maxSize: MAX_OBJECTS,
    sizeCalculation: builds => builds.reduce((sum, { objects }) => sum + objects.length + 1, 0),
  });
  readonly #finished = new WeakMap<KustomizationBuild, Map<string, FinishedObjects>>();
  readonly #options;

  constructor(limits?: Partial<Limits>) {
    this.#options = { limits, cache: new BuildCache() };
  }

  /** Afterwards, the tree has loaded every remote that the build names. */
  async build(tree: BuildTree, spec: BuildSpec): Promise<KustomizationBuild> {
    const key = stringifyJson(BUILD_FIELDS.map(field => spec[field]));
    const earlier = this.#builds.get(key) ?? [];
    const build = (await firstThatHolds(earlier, tree)) ?? (await this.#buildAfresh(tree, spec));
    // Running out of time depends on more than the read set.
    if (!build.problems.some(({ code }) => code === 'limit-exceeded')) {
      this.#builds.set(
        key,
        [build, ...earlier.filter(other => other !== build)].slice(0, BUILDS_A_SPEC),
      );
    }
    return build;
  }

  /** A build that knows what set each field. It is large, and is not kept. */
  trace(tree: BuildTree, spec: BuildSpec): KustomizationBuild {
    return buildKustomization(tree, spec, { ...this.#options, trace: true });
  }

  finish(build: KustomizationBuild, finish: Finish): FinishedObjects {
    const key = fingerprint([
      finish.labels,
      finish.annotations,
      finish.inherited,
      finish.variables?.fingerprint() ?? null,
    ]);
    const earlier = this.#finished.get(build) ?? new Map<string, FinishedObjects>();
    const finished = earlier.get(key) ?? finishObjects(build.objects, finish);
    earlier.delete(key);
    this.#finished.set(
      build,
      new Map([...earlier, [key, finished] as const].slice(-FINISHES_A_BUILD)),
    );
    return finished;
  }

  async #buildAfresh(tree: BuildTree, spec: BuildSpec): Promise<KustomizationBuild> {
    for (;;) {
      try {
        return buildKustomization(tree, spec, this.#options);
      } catch (error) {
        if (!(error instanceof RemoteWanted)) {
          throw error;
        }
        await tree.load(error.remote);
      }
    }
  }
}

async function firstThatHolds(builds: KustomizationBuild[], tree: BuildTree) {
  for (const build of builds) {
    if (await build.readSet.holdsFor(tree)) {
      return build;
    }
  }
  return undefined;
}
