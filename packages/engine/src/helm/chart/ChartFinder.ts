import { describeRef, FieldPath, ObjectRef } from '@plumbline/model';
import { ExternalError } from '../../ExternalError';
import { pullArtifact } from '../../fetch/oci';
import { ClusterContext, OwnerTask } from '../../flux/ClusterContext';
import { HELM_REPOSITORY } from '../../flux/kinds';
import { childPath, treePath } from '../../flux/source/Artifact';
import { mappingOf } from '../../flux/source/readOciRepository';
import { originIn } from '../../flux/source/readsOf';
import { sourceOf } from '../../flux/source/Sources';
import { readSpec } from '../../flux/specs';
import { ProblemError } from '../../ProblemError';
import { Declaration } from '../../render/Declaration';
import { placeOf } from '../../render/placeOf';
import { textAt } from '../../secrets/tracked';
import { requirePlain } from '../requirePlain';
import {
  HelmChartSpec,
  helmChartSpec,
  HelmReleaseSpec,
  helmRepositorySpec,
  ociChartSpec,
} from '../specs';
import { Chart, Dependency, withoutSuffix, withSuffix } from './Chart';
import { ChartFolder } from './ChartFolder';
import { ChartStore } from './ChartStore';
import { FoundChart } from './FoundChart';
import { ChartSupply, pullChart } from './pullChart';
import { withDependencies } from './withDependencies';
import { valuesFilesOf, withValuesFiles } from './withValuesFiles';

/** Finds the chart of one HelmRelease, as source-controller does. */
export class ChartFinder {
  /** Where it looked, when the chart is among a source's files. */
  folder?: ChartFolder;
  readonly #supply: ChartSupply;

  constructor(
    private readonly task: OwnerTask,
    private readonly context: ClusterContext,
    charts: ChartStore,
  ) {
    this.#supply = { remotes: context.remotes, charts };
  }

  async find({ chart, chartRef }: HelmReleaseSpec): Promise<FoundChart> {
    const { owner } = this.task;
    if (chart && !chartRef) {
      return this.#asSpecified(chart.spec, owner, ['spec', 'chart', 'spec']);
    }
    if (chart || !chartRef) {
      throw new ProblemError('invalid-spec', 'Give either spec.chart or spec.chartRef.');
    }
    const source = sourceOf(chartRef, owner.ref.namespace);
    if (source.kind === 'HelmChart') {
      const helmChart = this.#declared(source, 'chart', 'version', 'valuesFiles');
      return this.#asSpecified(readSpec(helmChartSpec, helmChart), helmChart, ['spec']);
    }
    const url = textAt(this.context.declarations.find(source)?.manifest, 'spec', 'url');
    const isMapped = mappingOf(this.context.entry, url);
    return source.kind === 'OCIRepository' && !isMapped
      ? this.#fromOci(source)
      : this.#fromFiles(source, { reconcileStrategy: 'Revision' });
  }

  async #asSpecified(spec: HelmChartSpec, holder: Declaration, at: FieldPath): Promise<FoundChart> {
    const source = sourceOf(spec.sourceRef, holder.ref.namespace);
    if (source.kind !== HELM_REPOSITORY.kind) {
      return this.#fromFiles(source, spec);
    }
    const repository = readSpec(helmRepositorySpec, this.#declared(source, 'url'));
    const released = this.task.released?.chartVersion;
    // With valuesFiles, Flux adds the generation of the HelmChart to the version.
    const hasSuffix = valuesFilesOf(spec).length > 0;
    const range =
      released && hasSuffix ? withoutSuffix(released) : (released ?? spec.version ?? '');
    const origin = () => holder.originOf([...at, spec.version ? 'version' : 'chart']);
    const pulled = await pullChart(repository, { name: spec.chart, range }, this.#supply).catch(
      error => {
        const isAbsent = error instanceof ProblemError && error.problem.code === 'chart-not-found';
        throw isAbsent
          ? new ProblemError('chart-not-found', error.message, placeOf(origin()))
          : error;
      },
    );
    const own = { read: (path: string) => pulled.files.get(path), originOf: () => undefined };
    return {
      ...withValuesFiles(pulled, spec, own),
      version: hasSuffix ? (released ?? 'unknown') : pulled.version,
      origin,
    };
  }

  async #fromOci(source: ObjectRef): Promise<FoundChart> {
    const declared = this.#declared(source, 'url', 'ref');
    const spec = readSpec(ociChartSpec, declared);
    const { chartVersion, ociDigest } = this.task.released ?? {};
    const followsRef = ociDigest || !chartVersion;
    const ref = followsRef
      ? { ...spec.ref, ...(ociDigest && { digest: ociDigest }) }
      : { semver: withoutSuffix(chartVersion) };
    const { digest, layer } = await pullArtifact(this.context.remotes, { ...spec, ref });
    const chart = await this.#supply.charts.downloaded(layer);
    const field = (['digest', 'semver', 'tag'] as const).find(name => spec.ref?.[name]);
    return {
      chart,
      layers: [],
      version: chartVersion ?? withSuffix(chart.version, digest.split(':')[1].slice(0, 12)),
      origin: () => declared.originOf(field ? ['spec', 'ref', field] : ['spec', 'url']),
    };
  }

  async #fromFiles(source: ObjectRef, spec: Partial<HelmChartSpec>): Promise<FoundChart> {
    const artifact = await this.context.sources.artifactOf(source, this.task.commit);
    const folder = (this.folder = new ChartFolder(artifact, this.#supply.charts));
    // An artifact that is a chart has it at its root, or in its only folder.
    const top = artifact.list('');
    const path = treePath(
      spec.chart ?? (top.length === 1 && top[0] !== 'Chart.yaml' ? top[0] : ''),
    );
    const bare = await folder.chartAt(path);
    const pull = (dependency: Dependency) => this.#pull(dependency, source.namespace);
    const whole = folder.isFolder(path)
      ? await withDependencies(bare, { folder, path, pull })
      : bare;
    const originOf = (file: string) =>
      artifact.entry(treePath(file)) && originIn(artifact, treePath(file), 1);
    const read = (file: string) => folder.read(treePath(file));
    const waitsForVersion = spec.reconcileStrategy !== 'Revision';
    const hasSuffix = !waitsForVersion || valuesFilesOf(spec).length > 0;
    const line = String(bare.files.get('Chart.yaml'))
      .split(/^version:/m)[0]
      .split('\n').length;
    return {
      ...withValuesFiles(whole, spec, { read, originOf }),
      version: this.#releasedVersionOf(bare) ?? (hasSuffix ? 'unknown' : bare.version),
      origin: () =>
        folder.isFolder(path)
          ? originIn(artifact, childPath(path, 'Chart.yaml'), line)
          : originOf(path),
      originOfFile: file => originOf(childPath(path, file)),
      waitsForVersion,
    };
  }

  #releasedVersionOf({ name, version }: Chart): string | undefined {
    const released = this.task.released?.chartVersion;
    if (released && withSuffix(released, '') !== withSuffix(version, '')) {
      throw new ExternalError(
        'external-source',
        `Not rendered: version ${released} of ${name} is released, and its source has ${version}.`,
      );
    }
    return released;
  }

  /** A HelmRepository of the same URL says how a registry is spoken to. */
  #pull({ name, version, repository: url }: Dependency, namespace: string): Promise<Chart> {
    const plain = (address = '') => address.replace(/\/+$/, '');
    const twin = this.context.declarations
      .findAll({ ...HELM_REPOSITORY, namespace })
      .find(({ manifest }) => plain(textAt(manifest, 'spec', 'url')) === plain(url));
    const repository = twin ? readSpec(helmRepositorySpec, twin) : { url };
    return pullChart(repository, { name, range: version }, this.#supply);
  }

  #declared(source: ObjectRef, ...deciding: string[]): Declaration {
    const declaration = this.context.declarations.find(source);
    if (!declaration) {
      const message = `Not rendered: its source ${describeRef(source)} is not declared in Git.`;
      throw new ExternalError('external-source', message);
    }
    requirePlain(declaration, deciding);
    return declaration;
  }
}
