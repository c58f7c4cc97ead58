import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { folderOf } from '../charts/folderOf';
import { ChartRepository, startChartRepository } from '../charts/startChartRepository';
import { projectPath } from '../projectPath';
import { Edit, edited } from './Edit';

/** All that is new in the chart's next version. No file of the fleet says it. */
const NEXT_VERSION: Edit = {
  title: '1.3.0',
  file: 'values.yaml',
  before: 'memory: 256Mi',
  after: 'memory: 512Mi',
};

/** A chart repository with `examples/charts/search`, and the version that a pull request asks for. */
export async function serveCharts(): Promise<ChartRepository> {
  const chart = projectPath('examples/charts/search');
  const [charts, next] = await Promise.all([startChartRepository(), folderOf(chart)]);
  const file = join(next, NEXT_VERSION.file);
  await writeFile(file, edited(await readFile(file, 'utf8'), NEXT_VERSION));
  await Promise.all([charts.publish(chart), charts.publish(next, { version: NEXT_VERSION.title })]);
  return charts;
}
