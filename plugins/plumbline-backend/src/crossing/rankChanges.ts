import { gravityOf } from '@plumbline/model';
import { Knex } from 'knex';
import { readChangeDocuments } from '../database/changes';
import { StoredChange } from '../database/StoredPullRequest';
import { DriftedObjects } from './DriftedObjects';

/** Gives the gravity of each of these changes now. Drift comes and goes while a stored diff stays. */
export async function rankChanges(db: Knex, drift: DriftedObjects, changes: StoredChange[]) {
  const near = changes.filter(change => drift.on(change).length > 0);
  const documentOf = await readChangeDocuments(db, near);
  const raised = new Map(near.map(it => [it, gravityOf(drift.annotate(documentOf(it)))]));
  return (change: StoredChange) => raised.get(change) ?? change.gravity;
}
