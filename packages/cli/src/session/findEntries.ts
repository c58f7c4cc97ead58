import {
  ClusterEntry,
  detectEntries,
  entryAt,
  ProblemError,
  Renderer,
  Snapshot,
} from '@plumbline/engine';

/** The clusters that `--entry` names. `locate` turns a path as it was typed into one from the top of the repository. */
export function namedEntries(flags: string[], locate: (typed: string) => string): ClusterEntry[] {
  const entries = flags.map(flag => {
    const [, name, path] = /^(?:([^=]+)=)?(.*)$/s.exec(flag) ?? [];
    return entryAt(locate(path), name);
  });
  const twice = entries.find(
    ({ name }, index) => entries.findIndex(other => other.name === name) < index,
  );
  if (twice) {
    throw new ProblemError(
      'usage',
      `Two entries are named "${twice.name}". Give each a name of its own, as --entry NAME=PATH.`,
    );
  }
  return entries;
}

/** The clusters that are found in any of these snapshots. */
export async function detectedEntries(
  renderer: Renderer,
  snapshots: Snapshot[],
): Promise<ClusterEntry[]> {
  const found = new Map<string, ClusterEntry>();
  for (const snapshot of snapshots) {
    for (const entry of await detectEntries(renderer, snapshot)) {
      found.set(entry.path, entry);
    }
  }
  return [...found.values()];
}

/** The error of a command that has no cluster to work on. */
export function noEntry(): ProblemError {
  return new ProblemError(
    'no-entry',
    "Found no folder with Flux Kustomizations. Name the one that Flux starts from with --entry PATH or, for diff in an app's own repository, give --fleet URL.",
  );
}
