import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import {
  ClusterEntry,
  ClusterRender,
  DiffEntry,
  GitRepository,
  NetworkFetcher,
  Renderer,
  Snapshot,
} from '@plumbline/engine';
import { Limits } from '@plumbline/kustomize';
import { FleetOptions } from '../flags/fleetFlags';
import { Progress } from '../output/Progress';
import { pathInside } from '../pathInside';
import { detectedEntries, namedEntries, noEntry } from './findEntries';
import { unexpandedCharts } from './fleetChecks';
import { NotingRenderer } from './NotingRenderer';
import { ConnectionOptions, withFacts } from './withFacts';

/** The flags of every command that reads a Flux repository. */
export interface RepositoryOptions extends FleetOptions, ConnectionOptions {
  repo: string;
  entry?: string[];
  limit?: Partial<Limits>;
}

type Revisions = (string | undefined)[];

/** The repository that a command works on, and its clusters. */
export class Session {
  /** For the clusters that the command is about. */
  readonly renderer: NotingRenderer;
  /** For finding them. */
  readonly #finder: Renderer;
  readonly #closing = new AbortController();
  #workingTree?: Promise<Snapshot>;

  private constructor(
    readonly repository: GitRepository,
    private readonly options: RepositoryOptions,
    readonly progress: Progress,
  ) {
    const { limit: limits, helm, allow = [] } = options;
    const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'plumbline');
    this.#finder = new Renderer(repository, { limits, helm: helm ? {} : undefined }).fetchingWith(
      new NetworkFetcher({
        allow,
        cacheFolder,
        signal: this.#closing.signal,
        advice: host => `Give --allow ${host}.`,
      }),
    );
    this.renderer = new NotingRenderer(this.#finder, progress);
  }

  static async open(options: RepositoryOptions, progress = new Progress()): Promise<Session> {
    const repository = await GitRepository.open(options.repo);
    return new Session(
      repository,
      { ...options, repo: realpathSync.native(options.repo) },
      progress,
    );
  }

  /** Ends its fetches, which run apart from the terminal, and removes its temporary files. */
  close(): void {
    this.#closing.abort();
    this.repository.close();
  }

  /** The files at a revision or, without one, in the working tree. */
  snapshot(revision?: string): Promise<Snapshot> {
    const { repository } = this;
    if (revision !== undefined) {
      return repository.snapshot(revision);
    }
    this.#workingTree ??= repository.commitWorkingTree().then(id => repository.snapshotOfTree(id));
    return this.#workingTree;
  }

  /** The clusters that `--entry` names, or else those found at any of these revisions. */
  async entries(...revisions: Revisions): Promise<ClusterEntry[]> {
    const { entry } = this.options;
    return this.#configured(
      entry
        ? namedEntries(entry, typed => this.repositoryPath(typed))
        : await this.#clustersIn(await this.#snapshots(revisions)),
    );
  }

  /** As {@link Session.entries}, with what the cluster of `--kubeconfig` has. */
  async informedEntries(...revisions: Revisions): Promise<ClusterEntry[]> {
    const [entries, { renderer, options }] = [await this.entries(...revisions), this];
    return withFacts(entries, options, { renderer, snapshots: () => this.#snapshots(revisions) });
  }

  /** The clusters that start from the default branch of another repository. */
  async entriesOfFleet(url: string): Promise<DiffEntry[]> {
    const { renderer, options } = this;
    const fleet = await this.progress.during('Fetching the fleet', () =>
      renderer.remotes.repository(url),
    );
    const branch = await fleet.defaultBranch();
    const snapshot = await fleet.snapshot(`refs/heads/${branch}`, { branch });
    const found = options.entry
      ? namedEntries(options.entry, typed => typed)
      : await this.#clustersIn([snapshot]);
    const entries = await withFacts(this.#configured(found, this.repository.url), options, {
      renderer,
      snapshots: async () => [snapshot],
    });
    const root = { repository: url, branch, revision: snapshot.revision! };
    return entries.map(entry => ({ ...entry, root }));
  }

  /** Every cluster, rendered at a revision or from the working tree. */
  async render(revision?: string): Promise<ClusterRender[]> {
    const snapshot = await this.snapshot(revision);
    const clusters = [];
    for (const entry of await this.informedEntries(revision)) {
      clusters.push(await this.renderer.render(entry, snapshot));
    }
    return clusters;
  }

  /** Without `--helm`: a line on the charts that the renders so far leave out. Empty when there are none. */
  helmNote(): string {
    return this.options.helm ? '' : unexpandedCharts(this.renderer.renders);
  }

  /** The clusters that are found in any of these snapshots. */
  detect(snapshots: Snapshot[]): Promise<ClusterEntry[]> {
    return this.progress.during('Finding the clusters', () =>
      detectedEntries(this.#finder, snapshots),
    );
  }

  /** The other way round from {@link Session.repositoryPath}. */
  typedPath(path: string): string {
    return relative(this.options.repo, join(this.repository.directory, path)) || '.';
  }

  /** A path as the user typed it, relative to `--repo`, as a path from the top of the repository. */
  repositoryPath(typed: string): string {
    return pathInside(this.repository.directory, resolve(this.options.repo, typed), typed);
  }

  async #clustersIn(snapshots: Snapshot[]): Promise<ClusterEntry[]> {
    const found = await this.detect(snapshots);
    if (found.length === 0) {
      throw noEntry();
    }
    return found;
  }

  #snapshots(revisions: Revisions): Promise<Snapshot[]> {
    return Promise.all(revisions.map(revision => this.snapshot(revision)));
  }

  /** `--artifact` names folders of this repository, which a cluster that starts in another must be told. */
  #configured(entries: ClusterEntry[], repository?: string): ClusterEntry[] {
    const { var: variables, artifact } = this.options;
    const artifacts = artifact?.map(({ url, path }) => ({
      url,
      path: this.repositoryPath(path),
      repository,
    }));
    return entries.map(entry => ({ ...entry, variables, variablesSetting: '--var', artifacts }));
  }
}
