import { Artifact, treePath } from '../../flux/source/Artifact';
import { AssembledArtifact } from '../../flux/source/AssembledArtifact';
import { external, SourceReading } from '../../flux/source/SourceReading';
import { HELM_REPOSITORY } from '../../flux/kinds';
import { readSpec } from '../../flux/specs';
import { requirePlain } from '../requirePlain';
import { helmChartSpec, helmRepositorySpec } from '../specs';
import { ChartStore } from './ChartStore';
import { pullChart } from './pullChart';
import { valuesFilesOf } from './withValuesFiles';

/** Sources are read whether or not charts are expanded, so this cannot be a renderer's. */
const charts = new ChartStore();

/** The artifact of a HelmChart, for a generator to copy from: the chart's files, in a folder of its name. */
export async function readHelmChart({
  source,
  declarations,
  remotes,
}: SourceReading): Promise<Artifact> {
  const declared = declarations.find(source);
  if (!declared) {
    throw external(source, 'is not declared in Git');
  }
  requirePlain(declared, ['chart', 'version']);
  const spec = readSpec(helmChartSpec, declared);
  const { kind, name } = spec.sourceRef;
  const repository =
    kind === HELM_REPOSITORY.kind &&
    declarations.find({ ...HELM_REPOSITORY, namespace: source.namespace, name });
  if (!repository || valuesFilesOf(spec).length > 0) {
    throw external(
      source,
      'is read only without valuesFiles, from a HelmRepository that Git declares',
    );
  }
  requirePlain(repository, ['url']);
  const wanted = { name: spec.chart, range: spec.version ?? '' };
  const chart = await pullChart(readSpec(helmRepositorySpec, repository), wanted, {
    remotes,
    charts,
  });
  const address = `the chart ${chart.name} ${chart.version}`;
  const artifact = new AssembledArtifact({ address, path: '' });
  for (const [file, content] of chart.files) {
    const path = `${chart.name}/${file}`;
    artifact.write(treePath(path), content, { address, path });
  }
  return artifact;
}
