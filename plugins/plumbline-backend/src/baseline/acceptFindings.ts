import { randomUUID } from 'node:crypto';
import { ConflictError } from '@backstage/errors';
import { AcceptRequest, Acceptance } from '@plumbline/backstage-plugin-common';
import { describeRef, Finding, standingOf } from '@plumbline/model';
import { Knex } from 'knex';
import { appendAcceptance, readAcceptances } from '../database/baselineEvents';
import { lockFindings } from '../database/findings';
import { writeAtOnce } from '../database/queries';
import { editable, Editor } from './Editor';

/** Names a finding without its values, which must not reach a log. */
function describe({ object, path, owner }: Finding): string {
  return `${describeRef(object)}${path ? ` ${path}` : ''} in ${owner.cluster}`;
}

function refuseOutdated(asked: AcceptRequest['findings'], current: Map<string, Finding>): void {
  const outdated = asked.filter(({ id, digest }) => current.get(id)?.digest !== digest);
  if (outdated.length > 0) {
    const reasons = outdated.map(({ id }) => {
      const finding = current.get(id);
      return finding
        ? `${describe(finding)} (${id}) has another value now`
        : `${id} is not a current finding`;
    });
    const error = new ConflictError(
      `Nothing was accepted: ${reasons.join('; ')}. Look at the findings again.`,
    );
    throw Object.assign(error, { findingIds: outdated.map(({ id }) => id) });
  }
}

/** Accepts findings at the values that the caller saw, all or none. `clusters` are those with a connection. */
export function acceptFindings(
  db: Knex,
  { findings: asked, reason, expiresAt, dryRun }: AcceptRequest,
  editor: Editor,
  clusters: string[],
): Promise<{ acceptanceIds: string[]; warnings: string[] }> {
  const { actor } = editor;
  const ids = [...new Set(asked.map(({ id }) => id))];
  return writeAtOnce(db, async tx => {
    const locked = (await lockFindings(tx, ids)).filter(({ owner }) =>
      clusters.includes(owner.cluster),
    );
    const current = new Map(editable(editor, locked).map(finding => [finding.id, finding]));
    refuseOutdated(asked, current);

    const history = await readAcceptances(tx, 'finding_id', ids);
    const now = new Date();
    const acceptanceIds: string[] = [];
    const warnings: string[] = [];
    for (const finding of ids.map(id => current.get(id)!)) {
      const { state, acceptance: earlier } = standingOf(finding, history, now);
      const held = state === 'accepted' ? earlier : undefined;
      const acceptance: Acceptance = held ?? {
        ...finding,
        id: randomUUID(),
        findingId: finding.id,
        acceptedBy: actor,
        acceptedAt: now.toISOString(),
        reason,
        expiresAt,
      };
      if (!held && !dryRun) {
        await appendAcceptance(tx, acceptance);
      }
      acceptanceIds.push(acceptance.id);
      if (finding.reverts) {
        warnings.push(
          `Flux will revert ${describe(finding)} anyway. To keep the value, put it in Git.`,
        );
      }
      if (
        held &&
        (held.acceptedBy !== actor || held.reason !== reason || held.expiresAt !== expiresAt)
      ) {
        warnings.push(
          `${describe(finding)} was already accepted by ${held.acceptedBy}, whose reason and expiry stand. Revoke that to change them.`,
        );
      }
    }
    return { acceptanceIds: dryRun ? [] : acceptanceIds, warnings };
  });
}
