import { Limits, TraceStep } from '@plumbline/kustomize';
import { FieldPath, stringifyJson } from '@plumbline/model';
import { Snapshot } from '../git/Snapshot';
import type { OwnerRender } from '../render/types';
import { fingerprint } from '../secrets/tracked';
import {
  buildKustomization,
  BuildOptions,
  KustomizationBuild,
  withoutTrace,
} from './buildKustomization';
import { BuildShelf } from './BuildShelf';
import { Finish, FinishedObjects, finishObjects } from './finishObjects';
import { BUILD_FIELDS, BuildSpec } from './mergeSpec';
import { nameOf, treePath } from './source/Artifact';
import { BuildTree, RemoteWanted } from './source/BuildTree';

const ANSWERS_AN_OBJECT = 16;
const LEAST_ANSWERS = 256;

/** How to build, and what to keep. */
export interface MemoryOptions {
  limits?: Partial<Limits>;
  /** About how much heap the builds that are kept may take. By default, 512 MiB. */
  keptBytes?: number;
  /**
   * Is shown each Kustomization that was built just now. What it asks of `originOf` and `explain` is answered from that
   * build, and remembered. Any other first question about a field builds the owner again.
   */
  askAhead?(owner: Pick<OwnerRender, 'objects' | 'originOf' | 'explain'>): void;
}

/** What all renders of one renderer share. */
interface Shared extends MemoryOptions {
  lasting: BuildShelf;
  passing: WeakMap<Snapshot, BuildShelf>;
  answers: WeakMap<KustomizationBuild, Map<string, readonly TraceStep[]>>;
}

/** A build, and what it can be made again from. */
interface BuildAtHand {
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

  static empty(options: MemoryOptions): BuildMemory {
    return new BuildMemory({
      ...options,
      lasting: new BuildShelf(options.keptBytes ?? 512 * 2 ** 20),
      passing: new WeakMap(),
      answers: new WeakMap(),
    });
  }

  /** The memory for one render. What only a merge or a working tree needs goes when its snapshot does. */
  at(snapshot: Snapshot): BuildMemory {
    const { lasting, passing } = this.shared;
    if (!snapshot.revision && !passing.has(snapshot)) {
      passing.set(snapshot, new BuildShelf(lasting.bytes, lasting));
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

  /** Lets {@link MemoryOptions.askAhead} ask, if nobody has yet and the answers are at hand. */
  askAhead(build: KustomizationBuild, render: OwnerRender): void {
    if (this.shelf.traces.has(build) && !this.shared.answers.has(build)) {
      this.shared.answers.set(build, new Map());
      this.shared.askAhead?.(render);
    }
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
    const trace = this.shared.askAhead !== undefined;
    for (;;) {
      try {
        const made = buildKustomization(tree, spec, { ...this.#options, trace });
        if (!trace) {
          return made;
        }
        const build = withoutTrace(made);
        this.shelf.traces.set(build, made);
        return build;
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
