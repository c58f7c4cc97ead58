import { NotFoundError } from '@backstage/errors';
import { RevokeRequest } from '@plumbline/backstage-plugin-common';
import { Knex } from 'knex';
import { appendRevocation, readAcceptances } from '../database/baselineEvents';
import { writeAtOnce } from '../database/queries';
import { editable, Editor } from './Editor';

/** Revokes acceptances, all or none. One that is revoked already stays as it is. */
export function revokeAcceptances(
  db: Knex,
  { acceptanceIds, reason, dryRun }: RevokeRequest,
  editor: Editor,
): Promise<{ revokedIds: string[] }> {
  const ids = [...new Set(acceptanceIds)];
  return writeAtOnce(db, async tx => {
    const acceptances = editable(editor, await readAcceptances(tx, 'acceptance_id', ids));
    const unknown = ids.filter(id => !acceptances.some(acceptance => acceptance.id === id));
    if (unknown.length > 0) {
      throw new NotFoundError(
        `Nothing was revoked: no acceptance has the id ${unknown.join(', ')}.`,
      );
    }
    if (dryRun) {
      return { revokedIds: [] };
    }
    const revocation = { revokedBy: editor.actor, revokedAt: new Date().toISOString(), reason };
    for (const acceptance of acceptances) {
      await appendRevocation(tx, acceptance, revocation);
    }
    return { revokedIds: ids };
  });
}
