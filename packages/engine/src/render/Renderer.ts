import { Limits } from '@plumbline/kustomize';
import { Fetcher } from '../fetch/Fetcher';
import { Remotes } from '../fetch/Remotes';
import { BuildMemory, MemoryOptions } from '../flux/BuildMemory';
import { discoverOwners } from '../flux/discoverOwners';
import { GitRepository } from '../git/GitRepository';
import { Snapshot } from '../git/Snapshot';
import { Helm, HelmOptions } from '../helm/Helm';
import { AppliedState } from './AppliedState';
import { ClusterEntry } from './ClusterEntry';
import { ClusterRender, OwnerRender } from './types';

/** What a renderer may use. */
export interface RendererOptions {
  limits?: Partial<Limits>;
  /** Without it, a HelmRelease is one object and no owner. */
  helm?: HelmOptions;
}

/** Renders the clusters of one repository. Keep it: it builds again only those owners whose inputs have moved. */
export class Renderer {
  #memory: BuildMemory;
  #helm?: Helm;
  #remotes = new Remotes();

  constructor(repository: GitRepository, options?: RendererOptions);
  /** @internal */
  constructor(repository: GitRepository, options: RendererOptions & MemoryOptions);
  constructor(
    readonly repository: GitRepository,
    { helm, ...options }: RendererOptions & MemoryOptions = {},
  ) {
    this.#memory = BuildMemory.empty(options);
    this.#helm = helm && new Helm(helm, options.limits);
  }

  /**
   * What lies outside the repository. Without a fetcher, nothing of it is at hand.
   * @internal
   */
  get remotes(): Remotes {
    return this.#remotes;
  }

  /**
   * Whether a HelmRelease is an owner.
   * @internal
   */
  get expandsCharts(): boolean {
    return this.#helm !== undefined;
  }

  /** A renderer that shares this one's memory, and fetches. It sees each remote as it was when it first asked. */
  fetchingWith(fetcher: Fetcher): Renderer {
    const renderer = new Renderer(this.repository);
    renderer.#memory = this.#memory;
    renderer.#helm = this.#helm;
    renderer.#remotes = this.#remotes.through(fetcher);
    return renderer;
  }

  /** What the snapshot declares. Bad input is a problem on its owner. */
  render(entry: ClusterEntry, snapshot: Snapshot): Promise<ClusterRender>;
  /**
   * With `applied`, what a cluster has applied. `other` stands in for a branch that is not the root's.
   * @internal
   */
  render(
    entry: ClusterEntry,
    snapshot: Snapshot,
    applied?: AppliedState,
    other?: Snapshot,
  ): Promise<ClusterRender>;
  async render(
    entry: ClusterEntry,
    snapshot: Snapshot,
    applied?: AppliedState,
    other?: Snapshot,
  ): Promise<ClusterRender> {
    const owners = await discoverOwners({
      entry,
      repository: this.repository,
      snapshot,
      memory: this.#memory.at(other ?? snapshot),
      helm: this.#helm,
      remotes: this.#remotes,
      applied,
      other,
    });
    return { entry, owners: owners.map(owner => this.#withOwnPlaces(owner)) };
  }

  /** A problem names its repository only when that is another. */
  #withOwnPlaces(owner: OwnerRender): OwnerRender {
    if (owner.problems.length === 0) {
      return owner;
    }
    const problems = owner.problems.map(({ repository, ...problem }) =>
      repository && repository !== this.repository.url ? { ...problem, repository } : problem,
    );
    return { ...owner, problems };
  }
}
