import { Problem } from '@plumbline/model';
import { Knex } from 'knex';
import { digestOf } from '../digestOf';
import { Reading } from '../fetch/Reading';
import { inBatches } from './queries';

/** What a diff owes to its target. It grows with the fleet, so it is stored once for all the diffs that have it. */
type CommonPart = { problems: Problem[]; readings: Reading[][] };

const commonParts = (db: Knex) =>
  db<Record<'id' | 'repository' | keyof CommonPart, string>>('common_parts');

/** One half of the parts that these rows name, by id. */
export async function readCommonParts<Half extends keyof CommonPart>(
  db: Knex,
  half: Half,
  rows: { common_part_id: string | null }[],
): Promise<Map<string | null, CommonPart[Half]>> {
  const parts = new Map<string | null, CommonPart[Half]>();
  await inBatches([...new Set(rows.flatMap(row => row.common_part_id ?? []))], async ids => {
    for (const row of await commonParts(db).whereIn('id', ids).select('id', { text: half })) {
      parts.set(row.id, JSON.parse(row.text));
    }
  });
  return parts;
}

/** Stores a part unless it is there, and gives its id. */
export async function writeCommonPart(tx: Knex, repository: string, part: CommonPart) {
  const [problems, readings] = [JSON.stringify(part.problems), JSON.stringify(part.readings)];
  const id = digestOf(repository, problems, readings);
  await commonParts(tx).insert({ id, repository, problems, readings }).onConflict('id').ignore();
  return id;
}

/** Deletes the parts of these repositories that no pull request has. */
export async function deleteUnusedParts(tx: Knex, repositories: string[]): Promise<void> {
  const used = tx('pull_requests').whereNotNull('common_part_id').select('common_part_id');
  const ids = await commonParts(tx)
    .whereIn('repository', repositories)
    .whereNotIn('id', used)
    .pluck('id');
  await inBatches(ids, batch => commonParts(tx).whereIn('id', batch).delete());
}
