import { unpack } from '../../fetch/unpack';
import { ProblemError } from '../../ProblemError';
import { ChartFiles, pathInOwnChart } from './Chart';

const MAX_MIB = 100;
const MAX_ARCHIVES = 500;
/** helm would know such a file by another name than we do. */
const RESPELLED = /[\\\0]|(^|\/)\.{0,2}(\/|$)/;

/** The files of a packed chart. */
export async function unpackChart(archive: Uint8Array): Promise<ChartFiles> {
  return withSubchartsUnpacked(await filesIn(archive));
}

/** We must see every template and schema before helm does, so no archive stays one. */
export async function withSubchartsUnpacked(packed: ChartFiles): Promise<ChartFiles> {
  const files = new Map<string, Buffer>();
  const waiting = [...packed];
  let [bytes, archives] = [0, 0];
  for (const [path, content] of waiting) {
    if (/^charts\/[^/]+\.tgz$/.test(pathInOwnChart(path))) {
      for (const [inner, file] of await filesIn(content)) {
        waiting.push([`${path}.d/${inner}`, file]);
        bytes += file.length;
      }
      archives++;
    } else if (!RESPELLED.test(path)) {
      files.set(path, content);
    }
    if (bytes > MAX_MIB * 2 ** 20 || archives > MAX_ARCHIVES) {
      const message = `A chart may hold ${MAX_ARCHIVES} packed subcharts, of ${MAX_MIB} MiB together.`;
      throw new ProblemError('limit-exceeded', message);
    }
  }
  return files;
}

/** An archive has its chart in one folder, of any name. */
async function filesIn(archive: Uint8Array): Promise<ChartFiles> {
  const entries = [...(await unpack(archive))].filter(([path]) => path.includes('/'));
  return new Map(entries.map(([path, content]) => [path.slice(path.indexOf('/') + 1), content]));
}
