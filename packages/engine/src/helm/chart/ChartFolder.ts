import { hash } from 'node:crypto';
import { Artifact, childPath } from '../../flux/source/Artifact';
import { ProblemError } from '../../ProblemError';
import { Chart, chartOf } from './Chart';
import { ChartStore } from './ChartStore';
import { helmIgnore } from './helmIgnore';
import { unpackChart, withSubchartsUnpacked } from './unpackChart';

const MAX_MIB = 100;

type Listed = { name: string; path: string; id?: string; size: number };

/** Reads charts out of a source's files, and notes every path that it asks for. */
export class ChartFolder {
  readonly asked = new Set<string>();

  constructor(
    readonly artifact: Artifact,
    private readonly charts: ChartStore,
  ) {}

  /** The content of a file, if there is one. */
  read(path: string): Buffer | undefined {
    return this.#entry(path)?.type === 'file' ? Buffer.from(this.artifact.read(path)) : undefined;
  }

  isFolder(path: string): boolean {
    return this.#entry(path)?.type === 'directory';
  }

  /** The chart in a folder or an archive. Its dependencies are not added. */
  async chartAt(path: string): Promise<Chart> {
    const archive = this.read(path);
    if (archive) {
      const key = hash('sha256', archive);
      return this.charts.chart(key, async () => chartOf(await unpackChart(archive), key));
    }
    if (this.#entry(childPath(path, 'Chart.yaml'))?.type !== 'file') {
      throw new ProblemError(
        'chart-not-found',
        `Its source has no chart at "${path}". Correct the path, or commit a Chart.yaml there.`,
      );
    }
    const isIgnored = helmIgnore(String(this.read(childPath(path, '.helmignore')) ?? ''));
    const listed = this.#list(path, '', isIgnored);
    if (listed.reduce((bytes, { size }) => bytes + size, 0) > MAX_MIB * 2 ** 20) {
      throw new ProblemError('limit-exceeded', `A chart may have ${MAX_MIB} MiB of files.`);
    }
    const ids = listed.map(file => [file.name, file.id ?? hash('sha256', this.read(file.path)!)]);
    const key = hash('sha256', JSON.stringify(ids));
    return this.charts.chart(key, async () => {
      const files = new Map(listed.map(file => [file.name, this.read(file.path)!]));
      return chartOf(await withSubchartsUnpacked(files), key);
    });
  }

  #list(folder: string, prefix: string, isIgnored: ReturnType<typeof helmIgnore>): Listed[] {
    return this.artifact.list(folder).flatMap(child => {
      const [path, name] = [childPath(folder, child), childPath(prefix, child)];
      const entry = this.artifact.entry(path);
      if (!entry || isIgnored(name, entry.type === 'directory')) {
        return [];
      }
      this.asked.add(path);
      if (entry.type === 'directory') {
        return this.#list(path, name, isIgnored);
      }
      return entry.type === 'file' ? { name, path, id: entry.id, size: entry.size } : [];
    });
  }

  #entry(path: string) {
    this.asked.add(path);
    return this.artifact.entry(path);
  }
}
