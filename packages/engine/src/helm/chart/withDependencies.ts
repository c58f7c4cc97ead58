import { newestMatching } from '../../fetch/versions';
import { treePath } from '../../flux/source/Artifact';
import { ProblemError } from '../../ProblemError';
import { Chart, chartOf, Dependency, metadataIn } from './Chart';
import { ChartFolder } from './ChartFolder';

const MAX_DEPENDENCIES = 200;
/** A lock has the say, even an empty one. */
const LOCKS = ['Chart.lock', 'requirements.lock'];
/** Without one, the first of these that lists any has. */
const LISTS = ['requirements.yaml', 'Chart.yaml'];

/** Where a chart is, and how to get one from a repository. */
interface Surroundings {
  folder: ChartFolder;
  path: string;
  pull(dependency: Dependency): Promise<Chart>;
}

/** A chart from a folder, with the dependencies that it does not hold. As in Flux, theirs are not sought. */
export async function withDependencies(chart: Chart, around: Surroundings): Promise<Chart> {
  const missing = missingFrom(chart);
  if (missing.length > MAX_DEPENDENCIES) {
    throw new ProblemError('limit-exceeded', `A chart may have ${MAX_DEPENDENCIES} dependencies.`);
  }
  const files = new Map(chart.files);
  const added: string[] = [];
  for (const dependency of missing) {
    const subchart = await find(dependency, around);
    for (const [path, content] of added.includes(subchart.id) ? [] : subchart.files) {
      files.set(`charts/dependency-${subchart.id}/${path}`, content);
    }
    added.push(subchart.id);
  }
  return missing.length > 0 ? chartOf(files, chart.id, added) : chart;
}

function missingFrom({ files }: Chart): Dependency[] {
  const listedIn = (file: string) => metadataIn(files, file).dependencies;
  const lock = LOCKS.find(file => files.has(file));
  const wanted = lock ? listedIn(lock) : (LISTS.map(listedIn).find(list => list.length > 0) ?? []);
  const held = [...files.keys()]
    .filter(path => /^charts\/[^/_.][^/]*\/Chart\.yaml$/.test(path))
    .map(path => metadataIn(files, path).name);
  // Flux gets one for each name, the last. A lock has no aliases, so of two versions of a chart the first is lost.
  const byName = new Map(wanted.map(it => [it.alias || it.name, it]));
  held.forEach(name => byName.delete(name));
  // It takes as many subcharts as dependencies to be the right ones.
  return held.length === wanted.length ? [] : [...byName.values()];
}

async function find(dependency: Dependency, { folder, path, pull }: Surroundings): Promise<Chart> {
  const { name, version, repository } = dependency;
  if (/^(https?|oci):\/\//.test(repository)) {
    return pull(dependency);
  }
  if (repository !== '' && !repository.startsWith('file://')) {
    throw new ProblemError(
      'invalid-chart',
      `Flux cannot find the repository of the chart's dependency ${name}. Give its URL, not an alias.`,
    );
  }
  const place = treePath(path, repository.slice('file://'.length) || `charts/${name}`);
  const local = await folder.chartAt(place);
  if (newestMatching([local.version], version || '*') === undefined) {
    throw new ProblemError(
      'chart-not-found',
      `The chart needs ${name} "${version}", and ${place} has ${local.version}. Correct Chart.yaml, and Chart.lock if there is one.`,
    );
  }
  return local;
}
