import { commentedClusters } from '../comments/commentedClusters';
import { commentOnPullRequests } from '../comments/commentOnPullRequests';
import { Cluster, Schedule } from '../config/Settings';
import { whyNotScanned } from '../config/whyNotScanned';
import { isRegistration, Registration } from '../database/registrations';
import { ScanKey, ScanKind } from '../database/scans';
import { Source } from '../database/sources';
import { digestOf } from '../digestOf';
import { isAdmitted } from '../registration/admitRepository';
import { groupReaders, keyIn, Readers } from './Readers';
import { ScanContext, ScanServices } from './ScanContext';
import { scanDrift } from './scanDrift';
import { scanRepository } from './scanRepository';

/** What the scheduler runs, and the scans that a run answers. */
export type Task = {
  id: string;
  /** For the log, after "the". */
  title: string;
  kind: 'git' | 'drift' | 'comments';
  schedule: Schedule;
  scans: ScanKey[];
  /** Those of its clusters that entities have registered. */
  registrations?: Registration[];
  /** The repository whose mirror it keeps. */
  repository?: string;
  /** The repositories whose events call for it: that one, and those that its clusters read. */
  reads?: string[];
  /** The task that takes up its results. */
  next?: Task;
  run(context: ScanContext): Promise<void>;
};

function scansOf({ hosts }: ScanServices, cluster: Cluster, kinds: ScanKind[]): ScanKey[] {
  return kinds
    .filter(kind => !whyNotScanned(cluster, kind, hosts))
    .map(kind => ({ cluster: cluster.name, kind }));
}

/** A task's id depends on the repository alone, so the scheduler lets one replica at a time run it. */
function repositoryTasks(services: ScanServices, readers: Readers, sources: Source[]): Task[] {
  const { settings, hosts } = services;
  const { repository, rooted, guests } = readers;
  const isRooted = (source: Source) => rooted.some(({ name }) => name === source.cluster);
  const git: Task = {
    id: `git:${digestOf(repository)}`,
    title: `scan of ${repository}`,
    kind: 'git',
    schedule: settings.schedule.git,
    scans: [
      ...rooted.flatMap(cluster => scansOf(services, cluster, ['git', 'pullRequests'])),
      ...guests.map(cluster => keyIn(readers, cluster, 'pullRequests')),
    ],
    registrations: [...rooted, ...guests].filter(isRegistration),
    repository,
    reads: [repository, ...sources.filter(isRooted).map(source => source.repository)],
    run: context => scanRepository(context, readers),
  };
  const [first] = settings.comment ? commentedClusters(readers, hosts) : [];
  if (!first) {
    return [git];
  }
  // A task of its own, since a forge takes comments slowly, and no scan should wait for that.
  const key = keyIn(readers, first, 'comments');
  const comments: Task = {
    id: `comments:${digestOf(repository)}`,
    title: `round of comments in ${repository}`,
    kind: 'comments',
    schedule: settings.schedule.git,
    scans: [key],
    run: context => commentOnPullRequests(context, readers, key),
  };
  return [{ ...git, next: comments }, comments];
}

/** The tasks that these clusters call for, with the sources that their last renders read. */
export function planTasks(services: ScanServices, all: Cluster[], sources: Source[]): Task[] {
  const { settings, hosts } = services;
  // A replica with another configuration may have registered what this one would not.
  const usable = all.filter(cluster =>
    cluster.registeredBy ? isAdmitted(cluster, settings, hosts) : !cluster.mistake,
  );
  return [
    ...groupReaders(usable, sources, services).flatMap(readers =>
      repositoryTasks(services, readers, sources),
    ),
    ...usable.map((cluster): Task => ({
      id: `drift:${cluster.name}`,
      title: `drift scan of ${cluster.name}`,
      kind: 'drift',
      schedule: settings.schedule.drift,
      scans: scansOf(services, cluster, ['drift']),
      run: context => scanDrift(context, cluster),
    })),
  ].filter(task => task.scans.length > 0);
}
