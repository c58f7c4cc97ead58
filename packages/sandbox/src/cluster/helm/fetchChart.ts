import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { Artifacts, isOnLoopback, SourceRef } from '../Artifacts';
import { markSourceReady } from '../fluxStatus';
import { Kubectl } from '../Kubectl';
import { Helm } from './asHelmController';
import { ChartSpec, HelmRelease } from './HelmRelease';

/** A chart, unpacked, with the version that helm-controller gives it. */
export type Chart = { folder: string; version: string; ociDigest?: string };

type Tools = { kubectl: Kubectl; artifacts: Artifacts; helm: Helm };

/** Gives nothing where the source is not in the cluster, or not on loopback. */
export async function fetchChart(release: HelmRelease, tools: Tools): Promise<Chart | undefined> {
  const { artifacts, kubectl } = tools;
  const { chart, chartRef } = release.spec;
  const namespace = (chartRef ?? chart!.spec.sourceRef).namespace ?? release.metadata.namespace!;
  if (chartRef?.kind === 'OCIRepository') {
    return fromOciRepository({ ...chartRef, namespace }, tools);
  }
  const spec = chartRef
    ? (await artifacts.find<{ spec: ChartSpec }>({ ...chartRef, namespace }))?.spec
    : chart!.spec;
  const source = spec && (await artifacts.find({ ...spec.sourceRef, namespace }));
  if (source?.kind === 'GitRepository') {
    const { folder, revision } = await artifacts.of({ ...spec!.sourceRef, namespace });
    const build = spec!.reconcileStrategy === 'Revision' ? revision : undefined;
    const found = readChart(join(folder, spec!.chart), build);
    const name = chartRef?.name ?? `${release.metadata.namespace}-${release.metadata.name}`;
    const object = {
      apiVersion: source.apiVersion,
      kind: 'HelmChart',
      metadata: { name, namespace },
    };
    const sourceRef = { kind: source.kind, name: source.metadata.name };
    if (!chartRef) {
      const generated = { ...object, spec: { interval: '1h', ...spec, sourceRef } };
      await kubectl.apply([generated], 'helm-controller');
    }
    const status = { observedSourceArtifactRevision: revision };
    await markSourceReady(kubectl, object, found.version, status);
    return found;
  }
  if (!spec || !source || !isOnLoopback(source.spec.url)) {
    return undefined;
  }
  const { url } = source.spec;
  const place = url.startsWith('oci:') ? [`${url}/${spec.chart}`] : [spec.chart, `--repo=${url}`];
  return readChart(await pull(tools, spec.chart, ...place, `--version=${spec.version ?? '*'}`));
}

async function fromOciRepository(ref: SourceRef, tools: Tools): Promise<Chart | undefined> {
  const source = await tools.artifacts.find(ref);
  if (!source || !isOnLoopback(source.spec.url)) {
    return undefined;
  }
  const { url } = source.spec;
  const { tag, digest } = await tools.artifacts.select(source);
  const folder = await pull(tools, url.split('/').at(-1)!, url, `--version=${tag}`);
  return { ...readChart(folder, digest), ociDigest: digest };
}

async function pull({ artifacts, helm }: Tools, name: string, ...args: string[]) {
  const folder = artifacts.newFolder();
  await helm('pull', ...args, '--plain-http', '--untar', `--untardir=${folder}`);
  return join(folder, name);
}

/** Flux puts the start of a digest or a commit into the version, so that each makes a release. */
function readChart(folder: string, revision?: string): Chart {
  const file = join(folder, 'Chart.yaml');
  const metadata = parse(readFileSync(file, 'utf8'));
  if (revision) {
    const build = revision.split(':').at(-1)!.slice(0, 12);
    metadata.version = `${metadata.version.split('+')[0]}+${build}`;
    writeFileSync(file, JSON.stringify(metadata));
  }
  return { folder, version: metadata.version };
}
