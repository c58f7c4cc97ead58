import { hash } from 'node:crypto';
import { parseDocument } from 'yaml';
import * as z from 'zod/mini';
import { ProblemError } from '../../ProblemError';

/** A chart's files by path, with every subchart unpacked. */
export type ChartFiles = ReadonlyMap<string, Buffer>;

/** A chart in memory. */
export interface Chart {
  /** Equal for equal files. */
  id: string;
  name: string;
  version: string;
  files: ChartFiles;
}

const text = z.catch(z.string(), '');
const dependency = z.object({ name: z.string(), version: text, repository: text, alias: text });
const metadata = z.object({
  name: text,
  version: text,
  dependencies: z.catch(z.array(dependency), []),
});

export type Dependency = z.infer<typeof dependency>;

/** Every scalar is text, so that a version such as 1.10 keeps its spelling. */
function documentOf(content: Buffer | undefined) {
  return parseDocument(String(content ?? ''), { schema: 'failsafe', uniqueKeys: false });
}

/** What a `Chart.yaml`, or a file that lists dependencies, says. */
export function metadataIn(files: ChartFiles, file: string): z.infer<typeof metadata> {
  try {
    const document = documentOf(files.get(file));
    return metadata.parse(document.errors.length > 0 ? null : (document.toJS() ?? {}));
  } catch {
    throw new ProblemError('invalid-chart', `The chart's ${file} is no YAML map. Correct it.`);
  }
}

/** Files as a chart. `parts` tell them from all others. */
export function chartOf(files: ChartFiles, ...parts: unknown[]): Chart {
  const { name, version } = metadataIn(files, 'Chart.yaml');
  if (!name || !version) {
    throw new ProblemError(
      'invalid-chart',
      'A chart needs a Chart.yaml with a name and a version. Add it, or correct where the chart is sought.',
    );
  }
  return { id: hash('sha256', JSON.stringify(parts)), name, version, files };
}

/** A chart's `Chart.yaml`, with another version. */
export function withVersion({ files }: Chart, version: string): Buffer {
  const document = documentOf(files.get('Chart.yaml'));
  document.set('version', version);
  return Buffer.from(document.toString({ lineWidth: 0 }));
}

/** A version without its build metadata. */
export function withoutSuffix(version: string): string {
  return version.split('+')[0];
}

/** A version as Flux spells it when it puts in a suffix: three numbers, and no `v`. */
export function withSuffix(version: string, suffix: string): string {
  const [, numbers, rest] = /^v?([\d.]*)(.*)/.exec(withoutSuffix(version)) ?? [];
  return `${[...numbers.split('.'), 0, 0].slice(0, 3).join('.')}${rest}+${suffix}`;
}

/** A path within the chart or subchart that holds it. */
export function pathInOwnChart(path: string): string {
  return path.replace(/^(charts\/[^/]+\/)+/, '');
}
