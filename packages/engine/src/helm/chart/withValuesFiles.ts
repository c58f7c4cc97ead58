import { posix } from 'node:path';
import { Origin } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { placeOf } from '../../render/placeOf';
import { HelmChartSpec } from '../specs';
import { fileLayer, ValueLayer } from '../values/ValueLayer';
import { mergeValues, printValues, readValues } from '../values/valuesText';
import { Chart, chartOf } from './Chart';

/** The files that `valuesFiles` may name. */
interface ValuesFileSource {
  read(path: string): Buffer | undefined;
  originOf(path: string): Origin | undefined;
}

/** The `valuesFiles` that take effect: to Flux, the chart's own file alone is as good as none. */
export function valuesFilesOf({ valuesFiles = [] }: Partial<HelmChartSpec>): string[] {
  const paths = valuesFiles.map(path => posix.normalize(path));
  return paths.join() === 'values.yaml' ? [] : paths;
}

/** A chart whose `values.yaml` is replaced by its `valuesFiles`, merged. It counts only if it is one of them. */
export function withValuesFiles(
  chart: Chart,
  spec: Partial<HelmChartSpec>,
  source: ValuesFileSource,
): { chart: Chart; layers: ValueLayer[] } {
  const layers = valuesFilesOf(spec).flatMap(path => {
    const text = source.read(path)?.toString();
    if (text === undefined && !spec.ignoreMissingValuesFiles) {
      throw new ProblemError(
        'values-missing',
        `There is no values file "${path}". Correct valuesFiles, or set ignoreMissingValuesFiles.`,
      );
    }
    const origin = source.originOf(path);
    return text === undefined
      ? []
      : fileLayer(readValues(text, path, placeOf(origin)), text, () => origin);
  });
  if (valuesFilesOf(spec).length === 0) {
    return { chart, layers };
  }
  const merged = printValues(layers.map(({ values }) => values).reduce(mergeValues, {}));
  const files = new Map(chart.files).set('values.yaml', Buffer.from(merged));
  return { chart: chartOf(files, chart.id, merged), layers };
}
