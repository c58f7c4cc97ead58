import { ExternalError } from '../../ExternalError';
import { Download } from '../../fetch/Fetcher';
import { CHART_LAYER, ociRepository } from '../../fetch/oci';
import { Remotes } from '../../fetch/Remotes';
import { newestMatching } from '../../fetch/versions';
import { ProblemError } from '../../ProblemError';
import { HelmRepositorySpec } from '../specs';
import { Chart } from './Chart';
import { ChartStore } from './ChartStore';

const ONE_VERSION = /^v?\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$/;
/** helm leaves any other tag out of a registry's list, such as one with a `v` or a leading zero. */
const LISTED_VERSION = /^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}([-+]|$)/;
const OLD_CHART_LAYER = 'application/tar+gzip';

/** Where charts are fetched and kept. */
export type ChartSupply = { remotes: Remotes; charts: ChartStore };

type Wanted = { name: string; range: string };

/** The newest chart of a name and a range in a Helm repository, which may be a registry. */
export async function pullChart(
  repository: HelmRepositorySpec,
  { name, range }: Wanted,
  supply: ChartSupply,
): Promise<Chart> {
  const from = repository.url.startsWith('oci://') ? fromRegistry : fromIndex;
  return supply.charts.downloaded(await from(repository, { name, range: range || '*' }, supply));
}

async function fromIndex(
  { url }: HelmRepositorySpec,
  wanted: Wanted,
  { remotes, charts }: ChartSupply,
): Promise<Download> {
  const index = await charts.index(await remotes.download({ url: within(url, 'index.yaml') }));
  const entries = index.get(wanted.name) ?? [];
  const version = choose(
    entries.map(entry => entry.version),
    wanted,
  );
  const entry = entries.find(it => it.version === version)!;
  const request = { url: within(url, entry.url) };
  try {
    return await remotes.download({ ...request, digest: entry.digest });
  } catch (error) {
    // Flux does not hold an archive to its digest, and some indexes have wrong ones.
    if (entry.digest && error instanceof ProblemError && error.message.includes(entry.digest)) {
      return remotes.download(request);
    }
    throw error;
  }
}

/** An address that is relative to a repository keeps that one's query. */
function within(repository: string, address: string): string {
  const base = URL.parse(repository);
  if (URL.canParse(address)) {
    return address;
  }
  if (base) {
    base.pathname = base.pathname.replace(/\/*$/, '/');
  }
  const url = base && URL.parse(address, base.href);
  if (!base || !url) {
    throw new ProblemError(
      'invalid-source',
      "The Helm repository's URL is not valid. Start it with https://, http:// or oci://.",
    );
  }
  url.search = base.search;
  return url.href;
}

async function fromRegistry(
  { url, insecure }: HelmRepositorySpec,
  wanted: Wanted,
  { remotes }: ChartSupply,
): Promise<Download> {
  const repository = ociRepository(remotes, `${url}/${wanted.name}`, { insecure });
  // A tag cannot hold a plus, so Helm writes an underscore.
  const versions = async () => (await repository.tags()).map(tag => tag.replaceAll('_', '+'));
  const version = ONE_VERSION.test(wanted.range)
    ? wanted.range
    : choose(
        (await versions()).filter(it => LISTED_VERSION.test(it)),
        wanted,
      );
  const { layers } = await repository.manifest(version.replaceAll('+', '_'));
  const layer = layers.find(({ mediaType }) => [CHART_LAYER, OLD_CHART_LAYER].includes(mediaType));
  if (!layer) {
    throw new ExternalError('fetch-failed', `${wanted.name} ${version} is no Helm chart.`);
  }
  return repository.blob(layer.digest);
}

function choose(versions: string[], { name, range }: Wanted): string {
  const newestIn = (wanted: string) => newestMatching(versions, wanted, { strict: true });
  const version = versions.includes(range) ? range : newestIn(range);
  if (version !== undefined) {
    return version;
  }
  const newest = newestIn('>=0.0.0-0');
  throw new ProblemError(
    'chart-not-found',
    newest
      ? `The repository has no version "${range}" of the chart ${name}. Its newest is ${newest}.`
      : `The repository has no chart ${name}, or none that a range can choose. Correct the name or the repository's URL, or give the exact version.`,
  );
}
