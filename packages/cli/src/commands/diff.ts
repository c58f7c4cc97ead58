import { diffRevisions } from '@plumbline/engine';
import { diffMarkdown, diffText } from '@plumbline/engine/report';
import { DiffResult } from '@plumbline/model';
import { Answer } from '../Answer';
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
  const result = await diffRevisions({ renderer: session.renderer, entries, base, head, branch });
  const shown = { ...result, repository: session.repository.url };
  return {
    result,
    text: () => diffText(shown),
    markdown: () => diffMarkdown(shown, { maxLength }),
    marksChanges: true,
    found: result.changes.length > 0,
  };
}
