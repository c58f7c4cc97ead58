import { BuildCache, Limits, TraceStep } from '@plumbline/kustomize';
import { FieldPath, stringifyJson } from '@plumbline/model';
import { Snapshot } from '../git/Snapshot';
import { fingerprint } from '../secrets/tracked';
import { buildKustomization, BuildOptions, KustomizationBuild } from './buildKustomization';
import { BuildShelf } from './BuildShelf';
import { Finish, FinishedObjects, finishObjects } from './finishObjects';
import { BUILD_FIELDS, BuildSpec } from './mergeSpec';
import { nameOf, treePath } from './source/Artifact';
import { BuildTree, RemoteWanted } from './source/BuildTree';

const ANSWERS_AN_OBJECT = 16;
const LEAST_ANSWERS = 256;

/** What all renders of one renderer share. */
interface Shared {
  limits?: Partial<Limits>;
  lasting: BuildShelf;
  passing: WeakMap<Snapshot, BuildShelf>;
  answers: WeakMap<KustomizationBuild, Map<string, readonly TraceStep[]>>;
}

/** A build, and what it can be made again from. */
export interface BuildAtHand {
  build: KustomizationBuild;
  tree: BuildTree;
  spec: BuildSpec;
}

/** Earlier builds. One is used again for as long as its read set holds, so only owners whose inputs moved are built. */
export class BuildMemory {
  private constructor(
    private readonly shared: Shared,
    /** Where new work goes. */
    private readonly shelf = shared.lasting,
  ) {}

  static empty(limits?: Partial<Limits>): BuildMemory {
    return new BuildMemory({
      limits,
      lasting: new BuildShelf(new BuildCache()),
      passing: new WeakMap(),
      answers: new WeakMap(),
    });
  }

  /** The memory for one render. What only a merge or a working tree needs goes when its snapshot does. */
  at(snapshot: Snapshot): BuildMemory {
    const { lasting, passing } = this.shared;
    if (!snapshot.revision && !passing.has(snapshot)) {
      passing.set(snapshot, new BuildShelf(new BuildCache(lasting.parsed)));
    }
    return new BuildMemory(this.shared, passing.get(snapshot) ?? lasting);
  }

  /** Afterwards, the tree has loaded every remote that the build names. */
  async build(tree: BuildTree, spec: BuildSpec): Promise<KustomizationBuild> {
    const key = keyOf(tree, spec);
    // The lasting one comes first, so that both sides of a diff get the very same objects.
    for (const shelf of new Set([this.shared.lasting, this.shelf])) {
      for (const [age, build] of shelf.builds(key).entries()) {
        if (await build.readSet.holdsFor(tree)) {
          if (age > 0) {
            shelf.keep(key, build);
          }
          return build;
        }
      }
    }
    const build = await this.#buildAfresh(tree, spec);
    if (!ranIntoLimit(build)) {
      this.shelf.keep(key, build);
    }
    return build;
  }

  finish(build: KustomizationBuild, finish: Finish): FinishedObjects {
    const key = fingerprint([
      finish.labels,
      finish.annotations,
      finish.inherited,
      finish.variables?.fingerprint() ?? null,
    ]);
    let finished = this.shared.lasting.finished(build, key) ?? this.shelf.finished(build, key);
    if (!finished) {
      finished = finishObjects(build.objects, finish);
      this.shelf.keepFinished(build, key, finished);
    }
    return finished;
  }

  /**
   * What set a field of the object at `index`. A new question builds it again, with tracing on. Only the latest traces
   * are kept, but an answer lasts as long as the build.
   */
  explain(at: BuildAtHand, index: number, path: FieldPath): readonly TraceStep[] | undefined {
    const answers = this.shared.answers.get(at.build) ?? new Map<string, readonly TraceStep[]>();
    this.shared.answers.set(at.build, answers);
    const question = stringifyJson([index, path]);
    const steps = answers.get(question) ?? this.#traced(at).objects[index]?.explain?.(path);
    if (steps && answers.size < at.build.objects.length * ANSWERS_AN_OBJECT + LEAST_ANSWERS) {
      answers.set(question, steps);
    }
    return steps;
  }

  get #options(): BuildOptions {
    return { limits: this.shared.limits, cache: this.shelf.parsed };
  }

  #traced({ build, tree, spec }: BuildAtHand): KustomizationBuild {
    const traced =
      this.shelf.traces.get(build) ??
      buildKustomization(tree, spec, { ...this.#options, trace: true });
    this.shelf.traces.set(build, traced);
    return traced;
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

/** Tenants often have the same spec, each over a repository of its own. */
function keyOf(tree: BuildTree, spec: BuildSpec): string {
  const folder = nameOf(tree.provenanceOf(treePath(spec.path ?? '')), tree.own);
  return stringifyJson([folder, BUILD_FIELDS.map(field => spec[field])]);
}

/** Running out of time depends on more than the read set. */
function ranIntoLimit({ problems }: KustomizationBuild): boolean {
  return problems.some(({ code }) => code === 'limit-exceeded');
}
