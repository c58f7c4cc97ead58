import { NotAllowedError, NotFoundError } from '@backstage/errors';
import { Problem } from '@plumbline/model';
import { Knex } from 'knex';
import { Subject } from '../catalog/Subject';
import { digestEntry } from '../config/digestEntry';
import { Cluster, Settings } from '../config/Settings';
import { whyNotScanned } from '../config/whyNotScanned';
import { readObservation, readObservationVersions } from '../database/findings';
import { readRenders } from '../database/renders';
import { readScans, ScanKind, ScanRow } from '../database/scans';
import { GitHosts } from '../forges/GitHosts';
import { Metrics } from '../metrics/Metrics';
import { Grants, UNRESTRICTED } from '../permissions/Caller';
import { anywhereIn } from '../permissions/places';
import { readClusters } from '../registration/readClusters';
import { announcementProblems } from './announcementProblems';
import { ClusterView } from './ClusterView';
import { narrow } from './narrow';
import { PullRequestCache } from './PullRequestCache';
import { sourceViews } from './pullRequestState';
import { RenderedCluster } from './RenderedCluster';
import { restrict } from './restrict';
import { scanState } from './scanState';
import { PullRequestScope, Scope } from './Scope';
import { VersionedCache } from './VersionedCache';

const NOTHING_RENDERED = new RenderedCluster([], []);

const NO_FINDINGS: ClusterView['findings'] = [];

const NOT_CONFIGURED: Problem = {
  code: 'not-configured',
  severity: 'error',
  message: 'No clusters are configured. Add one under plumbline.clusters.',
};

/** Loads what a request sees. What a scan has not changed comes from memory. */
export class ViewLoader {
  readonly #settings;
  readonly #hosts;
  readonly #renders;
  readonly #observations = new VersionedCache<Pick<ClusterView, 'observation' | 'findings'>>();
  readonly #pulls = new PullRequestCache();

  constructor(settings: Settings, hosts: GitHosts, metrics: Metrics) {
    this.#renders = new VersionedCache<RenderedCluster>(isHit =>
      metrics.countLookups('view', isHit),
    );
    this.#settings = settings;
    this.#hosts = hosts;
  }

  /** `db` is the request's transaction. The caller's conditions apply first, so an entity selects only among what they leave. */
  async load(
    db: Knex,
    {
      subject,
      cluster,
      grants = UNRESTRICTED,
    }: { subject?: Subject; cluster?: string; grants?: Grants } = {},
  ): Promise<Scope> {
    const [settings, hosts, now] = [this.#settings, this.#hosts, new Date()];
    const all = await this.#loadFleet(db, now);
    const fleet = all.flatMap(view => restrict(view, grants.read) ?? []);
    if (cluster !== undefined && !grants.read.mayAllow(anywhereIn(cluster))) {
      throw new NotAllowedError(`You lack the permission plumbline.read in ${cluster}.`);
    }
    if (cluster !== undefined && !fleet.some(view => view.cluster.name === cluster)) {
      throw new NotFoundError(`No cluster is named ${cluster}.`);
    }
    if (fleet.length === 0 && all.length > 0) {
      throw new NotAllowedError('You lack the permission plumbline.read in every cluster.');
    }

    const { views, problems, leftOut } = subject
      ? narrow(fleet, subject, { isRestricted: grants.read.conditions !== undefined })
      : { views: fleet, problems: [], leftOut: [] };
    const announced = subject
      ? announcementProblems(subject, {
          clusters: all.map(it => it.cluster),
          settings,
          hosts,
        })
      : [];
    const isUnconfigured = [views, announced, leftOut].every(list => list.length === 0);
    return {
      db,
      hosts,
      rules: settings.rules,
      now,
      grants,
      ownerOf: (name, ref) => all.find(view => view.cluster.name === name)?.rendered.owner(ref),
      fleet,
      views: views.filter(view => cluster === undefined || view.cluster.name === cluster),
      partlyHidden: new Set(
        all
          .filter(view => !grants.read.allows(anywhereIn(view.cluster.name)))
          .flatMap(view => [
            hosts.repositoryOf(view.cluster.repository),
            ...[...view.sources.values()].map(({ repository }) => repository),
          ]),
      ),
      problems: [
        ...settings.mistakes.map((message): Problem => ({
          code: 'invalid-config',
          severity: 'warning',
          message,
        })),
        ...(isUnconfigured ? [NOT_CONFIGURED] : [...announced, ...problems, ...leftOut]),
      ],
    };
  }

  /** Adds the pull requests, as of the same moment. */
  async withPullRequests(scope: Scope): Promise<PullRequestScope> {
    return { ...scope, pulls: await this.#pulls.read(scope.db) };
  }

  async #loadFleet(db: Knex, now: Date): Promise<ClusterView[]> {
    const clusters = await readClusters(db, this.#settings);
    const scans = Map.groupBy(await readScans(db), scan => scan.cluster);
    const renders = new Map((await readRenders(db)).map(row => [row.cluster, row]));
    const observed = await readObservationVersions(db);
    this.#renders.keepOnly(renders);
    this.#observations.keepOnly(observed);

    const fleet: ClusterView[] = [];
    for (const cluster of clusters) {
      const { name } = cluster;
      const states = this.#statesOf(cluster, scans.get(name) ?? [], now);
      const render = renders.get(name);
      // While replicas are restarted one by one, the last scan may have followed other settings.
      if (states.git.status === 'ok' && render?.entry !== digestEntry(cluster)) {
        states.git = { ...states.git, status: 'never', lastSuccessAt: undefined };
      }
      const rendered = await this.#renders.get(name, render?.version, former =>
        RenderedCluster.read(db, name, former),
      );
      const version = states.drift.status === 'unavailable' ? undefined : observed.get(name);
      const drift = await this.#observations.get(name, version, () => readObservation(db, name));
      const sources = sourceViews(cluster, rendered?.followed ?? [], {
        hosts: this.#hosts,
        settings: this.#settings,
        scans: scans.get(name) ?? [],
        now,
      });
      fleet.push({
        cluster,
        states,
        sources,
        render,
        rendered: rendered ?? NOTHING_RENDERED,
        findings: NO_FINDINGS,
        ...drift,
      });
    }
    return fleet;
  }

  #statesOf(cluster: Cluster, scans: ScanRow[], now: Date): ClusterView['states'] {
    const stateOf = (kind: ScanKind) => {
      const obstacle = whyNotScanned(cluster, kind, this.#hosts);
      const row =
        obstacle?.status === 'unavailable'
          ? undefined
          : scans.find(it => it.kind === kind && !it.source);
      const { frequency } = this.#settings.schedule[kind === 'drift' ? 'drift' : 'git'];
      const state = scanState(row, frequency, now);
      return obstacle ? { ...state, ...obstacle, scanning: false } : state;
    };
    return { git: stateOf('git'), pullRequests: stateOf('pullRequests'), drift: stateOf('drift') };
  }
}
