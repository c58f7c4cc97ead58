import { ClusterEntry, ProblemError, Renderer, Snapshot } from '@plumbline/engine';
import { readClusterFacts } from '@plumbline/engine/drift';

/** The flags that reach a cluster. */
export type ConnectionOptions = { kubeconfig?: string; context?: string };

/** The one cluster that a kubeconfig can stand for. */
export function onlyEntry(entries: ClusterEntry[]): ClusterEntry {
  if (entries.length > 1) {
    const paths = entries.map(({ path }) => path).join(', ');
    throw new ProblemError(
      'usage',
      `A kubeconfig reaches one cluster. Say with one --entry which of these it is: ${paths}.`,
    );
  }
  return entries[0];
}

/** The entries, with the capabilities, variables and values that the cluster of `--kubeconfig` has, if one is given. */
export async function withFacts(
  entries: ClusterEntry[],
  { kubeconfig, context }: ConnectionOptions,
  { renderer, snapshots }: { renderer: Renderer; snapshots: () => Promise<Snapshot[]> },
): Promise<ClusterEntry[]> {
  if (kubeconfig === undefined) {
    if (context !== undefined) {
      throw new ProblemError(
        'usage',
        '--context needs --kubeconfig. No cluster is read without it.',
      );
    }
    return entries;
  }
  const entry = onlyEntry(entries);
  const { facts, problems } = await readClusterFacts({
    renderer,
    entry,
    snapshots: await snapshots(),
    connection: { kubeconfig, context, readSecrets: true },
  });
  if (!facts) {
    throw new ProblemError(problems[0].code, problems[0].message);
  }
  return [{ ...entry, facts }];
}
