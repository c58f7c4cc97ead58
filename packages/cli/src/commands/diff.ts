import { ClusterRender, diffRevisions, GitRepository } from '@plumbline/engine';
import { diffMarkdown, diffText } from '@plumbline/engine/report';
import { DiffResult, Problem, resultOf } from '@plumbline/model';
import { Answer } from '../output/Answer';
import { DIFF_COLOURS } from '../output/colours';
import { Session } from '../session/Session';

type DiffOptions = { base: string; head?: string; fleet?: string; maxLength: number };

/** `plumbline diff`: what merging head into base changes. */
export async function runDiff(
  session: Session,
  { base, head, fleet, maxLength }: DiffOptions,
): Promise<Answer<DiffResult>> {
  const entries = await (fleet
    ? session.entriesOfFleet(fleet)
    : session.informedEntries(base, head));
  const branch = await session.repository.branchNamedBy(base);
  const { renderer, repository } = session;
  const diff = await session.progress.during('Comparing', () =>
    diffRevisions({ renderer, entries, base, head, branch }),
  );
  const result = fleet
    ? { ...diff, ...resultOf(problemsInFleet(diff.problems, renderer.renders, repository)) }
    : diff;
  const shown = { ...result, repository: repository.url };
  return {
    result,
    text: () => diffText(shown) + session.helmNote(),
    markdown: () => diffMarkdown(shown, { maxLength }),
    colours: DIFF_COLOURS,
    found: result.changes.length > 0,
  };
}

/**
 * The problems of a diff with `--fleet`. That no cluster names the repository is an error, as in a fork. That only some
 * do is usual, and the others need no warning.
 */
function problemsInFleet(
  problems: Problem[],
  renders: ClusterRender[],
  repository: GitRepository,
): Problem[] {
  const isOurs = (url: string) => url === repository.url || repository.isAt(url);
  const readers = new Set(
    renders
      .filter(({ owners }) => owners.some(({ reads }) => reads.some(it => isOurs(it.repository))))
      .map(({ entry }) => entry.name),
  );
  const kept = problems.filter(
    ({ code, owner, file }) => code !== 'read-elsewhere' || file || readers.has(owner!.cluster),
  );
  const message = `No cluster of --fleet reads ${repository.url}. A clone is known by its remotes: in a fork, add the repository that Flux reads with "git remote add".`;
  return readers.size > 0 ? kept : [...kept, { code: 'usage', severity: 'error', message }];
}
