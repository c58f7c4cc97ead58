import { diffRevisions } from '@plumbline/engine';
import { diffMarkdown, diffText, lines } from '@plumbline/engine/report';
import { DiffResult, resultOf } from '@plumbline/model';
import { Answer } from '../Answer';
import { problemsInFleet } from '../flagHints';
import { Session } from '../Session';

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
  const diff = await diffRevisions({ renderer, entries, base, head, branch });
  const result = fleet
    ? { ...diff, ...resultOf(problemsInFleet(diff.problems, renderer.renders, repository)) }
    : diff;
  const shown = { ...result, repository: repository.url };
  return {
    result,
    text: () => diffText(shown) + lines([session.helmHint() ?? []].flat()),
    markdown: () => diffMarkdown(shown, { maxLength }),
    marksChanges: true,
    found: result.changes.length > 0,
  };
}
