import { posix } from 'node:path';
import { detectEntries, entryAt, Renderer, Snapshot } from '@plumbline/engine';
import { Workspace } from '../../process/Workspace';
import { openRepository } from './openRepository';
import { OwnFleetOptions } from './readOptions';

type Entry = { name?: string; path: string };

/** The value of `plumbline.clusters`. */
type Clusters = Record<
  string,
  { repository: string; branch: string; path: string } & Pick<OwnFleetOptions, 'connection'>
>;

/** What the backend takes for the name of a cluster. */
const toName = (text: string) =>
  text
    .replace(/[^\w-]+/g, '-')
    .slice(-63)
    .replace(/^[_-]+/, '') || 'cluster';

function readEntry(flag: string, base: string, snapshot: Snapshot): Entry {
  const [, name, typed] = /^(?:([^=]+)=)?(.*)$/s.exec(flag)!;
  const joined = posix.join(base, typed);
  const { path } = entryAt(joined);
  const hasFiles = [...snapshot.files.keys()].some(file => !path || file.startsWith(`${path}/`));
  if (!hasFiles || joined.split('/')[0] === '..') {
    throw new Error(`--entry: the repository's last commit has no folder ${joined}.`);
  }
  if (name !== undefined && name !== toName(name)) {
    throw new Error(`--entry: "${name}" must be up to 63 letters, digits, "-" and "_".`);
  }
  return { name, path };
}

/** Folders whose name tells no cluster from another. */
const GENERIC = ['', 'cluster', 'clusters', 'config', 'flux', 'flux-system', 'kubernetes'];

/** An entry is named after its last telling folder, or else the repository. Where that is ambiguous, after its whole path. */
function nameOf(entry: Entry, all: Entry[], address: string): string {
  const shortName = ({ name, path }: Entry) =>
    name ??
    toName(
      path.split('/').findLast(it => !GENERIC.includes(it)) ?? posix.basename(address, '.git'),
    );
  const isShared = all.some(other => other !== entry && shortName(other) === shortName(entry));
  return entry.name ?? (isShared ? toName(entry.path) : shortName(entry));
}

/** The clusters of a repository: those that `--entry` names, or else those that the command line detects. */
export async function findClusters(options: OwnFleetOptions): Promise<Clusters> {
  const { connection } = options;
  const scratch = new Workspace('mirror');
  try {
    const { git, address, branch, base } = await openRepository(options.repository, scratch.path);
    const snapshot = await git.snapshot(`refs/heads/${branch}`, { branch });
    const entries: Entry[] = options.entries.length
      ? options.entries.map(flag => readEntry(flag, base, snapshot))
      : (await detectEntries(new Renderer(git), snapshot)).map(({ path }) => ({ path }));
    if (entries.length === 0) {
      throw new Error(
        `Found no folder with Flux Kustomizations on ${branch}. Name the one that Flux starts from with --entry PATH.`,
      );
    }
    if (connection && entries.length > 1) {
      const paths = entries.map(({ path }) => path).join(', ');
      throw new Error(
        `A kubeconfig reaches one cluster. Say with one --entry which of these it is: ${paths}.`,
      );
    }
    const clusters = new Map<string, Clusters[string]>();
    for (const entry of entries) {
      const name = nameOf(entry, entries, address);
      if (clusters.has(name)) {
        throw new Error(`Two entries are named "${name}". Name each, as --entry NAME=PATH.`);
      }
      clusters.set(name, { repository: address, branch, path: entry.path || '.', connection });
    }
    return Object.fromEntries(clusters);
  } finally {
    await scratch.close();
  }
}
