import { KeyValue, ObjectSummary } from '@plumbline/backstage-plugin-common';
import { locateField, parseFieldPath, Value } from '@plumbline/model';
import { ClusterView } from '../data/EntityView';
import { shortRepository } from '../data/repositories';
import { Translate } from '../translation';
import { someOf } from './statement';

/** `image`, or for one of a container's resources `limits.memory`. */
export function labelOf(t: Translate, { label, path }: KeyValue): string {
  return (
    (label === 'resources' && path.match(/\.((?:limits|requests)(?:\..+)?)$/)?.[1]) ||
    t(`ownership.keyValues.${label}`)
  );
}

/** The container that a value belongs to, if it does to one. */
export function containerOf({ path }: KeyValue): string | undefined {
  return path.match(/[cC]ontainers\[name=([^\]]+)\]/)?.[1];
}

/** Where in a chart's values it is: `grafana.persistence` for the resources or the image below that. */
export function placeInValues({ path }: KeyValue): string | undefined {
  return path.match(/^spec\.values\.(.+?)\.(?:image|resources|replicas|replicaCount)(?:\.|$)/)?.[1];
}

/** The image that a bare tag in a chart's values belongs to, if the same map names it. */
export function imageOfTag(
  { manifest }: ObjectSummary,
  { label, path }: KeyValue,
): string | undefined {
  if (label !== 'image' || !path.endsWith('.tag')) {
    return undefined;
  }
  const steps = locateField(manifest, [...parseFieldPath(path).slice(0, -1), 'repository']);
  const name = steps?.reduce<Value>(
    (here, step) => (here as Record<string, Value>)[step],
    manifest,
  );
  return typeof name === 'string' ? name : undefined;
}

/** `shared by 3 Kustomizations`, for a file that more than one reads. */
export function describeReaders(t: Translate, readers: number): string | undefined {
  return readers > 1 ? t('ownership.files.readers', { count: readers }) : undefined;
}

/** What else an edit of a value's line reaches: other clusters where that line wins, or else other readers of its file. */
export function describeReach(
  t: Translate,
  { origin }: KeyValue,
  cluster: ClusterView,
  clusters: ClusterView[],
): string | undefined {
  if (!origin) {
    return undefined;
  }
  const isSameLine = ({ origin: other }: KeyValue) =>
    other?.repository === origin.repository &&
    other.file === origin.file &&
    other.line === origin.line;
  const others = clusters
    .filter(other => other.name !== cluster.name && other.branch === cluster.branch)
    .filter(other => other.objects.some(object => object.keyValues.some(isSameLine)));
  if (others.length > 0) {
    return t('ownership.keyValues.reach', {
      clusters: someOf(
        t,
        others.map(({ name }) => name),
      ),
    });
  }
  // An origin spells its repository as the source does.
  const nameOf = (repository: string) => shortRepository(repository).toLowerCase();
  const file = cluster.owners
    .flatMap(owner => owner.files)
    .find(
      ({ repository, path }) =>
        path === origin.file && nameOf(repository) === nameOf(origin.repository),
    );
  return file && describeReaders(t, file.readers);
}
