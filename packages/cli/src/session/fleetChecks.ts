import { ArtifactMapping, ClusterRender, conceal } from '@plumbline/engine';
import { count } from '@plumbline/engine/report';
import { isJsonObject, ownerKey, Problem, Value, ValueObject } from '@plumbline/model';

const URLS_NAMED = 10;

function objectsOf(renders: ClusterRender[], kind: string) {
  return renders.flatMap(({ entry, owners }) =>
    owners.flatMap(({ objects }) =>
      objects.filter(({ ref }) => ref.kind === kind).map(object => ({ ...object, entry })),
    ),
  );
}

function urlsOf(renders: ClusterRender[], kind: string, way: string[]): Value[] {
  return objectsOf(renders, kind).flatMap(
    ({ manifest }) =>
      way.reduce<Value | undefined>(
        (here, key) => (isJsonObject(here) ? (here as ValueObject)[key] : undefined),
        conceal(manifest),
      ) ?? [],
  );
}

/** A mistyped `--artifact` would leave its owners external, and an edit of their folder would pass for no change. */
export function unusedArtifacts(mappings: ArtifactMapping[], renders: ClusterRender[]): Problem[] {
  if (mappings.length === 0 || renders.length === 0) {
    return [];
  }
  const urls = [
    ...urlsOf(renders, 'OCIRepository', ['spec', 'url']),
    ...urlsOf(renders, 'FluxInstance', ['spec', 'sync', 'url']),
  ];
  // One that is secret or not known may be any of them.
  if (!urls.every(url => typeof url === 'string')) {
    return [];
  }
  const plain = (url: string) => url.replace(/\/$/, '');
  const known = [...new Set(urls.map(plain))].filter(url => url.startsWith('oci://')).sort();
  const more = known.length > URLS_NAMED ? ` and ${known.length - URLS_NAMED} more` : '';
  const fix =
    known.length > 0
      ? `Give it without a tag, as one of: ${known.slice(0, URLS_NAMED).join(', ')}${more}.`
      : 'Leave it out, or check --entry.';
  return mappings
    .filter(({ url }) => !known.includes(plain(url)))
    .map(({ url }) => ({
      code: 'usage',
      severity: 'error',
      message: `--artifact names ${url}, which no OCIRepository has. ${fix}`,
    }));
}

/** A line on the charts that an answer leaves out for want of `--helm`, or no text. */
export function unexpandedCharts(renders: ClusterRender[]): string {
  const releases = new Set(
    objectsOf(renders, 'HelmRelease')
      .filter(({ ref }) => ref.group === 'helm.toolkit.fluxcd.io')
      .map(({ ref, entry }) => ownerKey({ ...ref, cluster: entry.name })),
  );
  return releases.size > 0
    ? `The objects of ${count(releases.size, 'HelmRelease')} are left out: give --helm.\n`
    : '';
}
