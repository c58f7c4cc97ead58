import { InputError } from '@backstage/errors';
import { Acceptance, ImportResponse } from '@plumbline/backstage-plugin-common';
import { ProblemError } from '@plumbline/engine';
import { BaselineFile, parseBaseline } from '@plumbline/engine/baseline';
import { Finding, findingId, withoutHash } from '@plumbline/model';
import { Knex } from 'knex';
import { appendAcceptance, appendRevocation, readHistory } from '../database/baselineEvents';
import { readFindings } from '../database/findings';
import { writeAtOnce } from '../database/queries';
import { digestOf } from '../digestOf';

type Import = { actor: string; clusters: string[]; dryRun?: boolean };

/** Adds to the history what a baseline file has and it lacks, all or none. `clusters` are the configured ones. */
export async function importBaseline(
  db: Knex,
  text: string,
  options: Import,
): Promise<Omit<ImportResponse, 'url'>> {
  try {
    const file = parseBaseline(text);
    return await writeAtOnce(db, tx => merge(tx, file, options));
  } catch (error) {
    if (error instanceof ProblemError) {
      const { line, message } = error.problem;
      throw new InputError(`Nothing was imported. ${line ? `Line ${line}: ` : ''}${message}`);
    }
    throw error;
  }
}

async function merge(tx: Knex, file: BaselineFile, { actor, clusters, dryRun }: Import) {
  const imported = { by: actor, at: new Date().toISOString() };
  const history = new Map((await readHistory(tx)).map(it => [it.id, it]));
  const findings = new Map(
    (await readFindings(tx, clusters)).map(it => [it.finding.id, it.finding]),
  );
  const added = { acceptanceIds: [] as string[], revokedIds: [] as string[] };
  const strangers = new Set<string>();

  for (const [index, entry] of file.entries.entries()) {
    const { id, digest, reason, acceptedAt, expiresAt, revocation } = entry;
    // An entry that was written by hand has no id of its own, and must not be added twice.
    const { acceptanceId = digestOf(id, digest, reason, acceptedAt, expiresAt) } = entry;
    let acceptance = history.get(acceptanceId);
    if (!acceptance) {
      acceptance = {
        ...(await subjectOf(file, index, findings.get(id))),
        id: acceptanceId,
        findingId: id,
        digest,
        reason: reason ?? 'Imported',
        acceptedBy: entry.acceptedBy ?? actor,
        acceptedAt: acceptedAt ?? imported.at,
        expiresAt,
        imported,
      };
      added.acceptanceIds.push(acceptanceId);
      if (!dryRun) {
        await appendAcceptance(tx, acceptance);
      }
    } else if (acceptance.findingId !== id || acceptance.digest !== digest) {
      const fault = 'is that of another acceptance; leave it out to add this one';
      throw file.refuse(index, { path: ['acceptanceId'], fault });
    }
    if (revocation && !acceptance.revocation) {
      added.revokedIds.push(acceptanceId);
      if (!dryRun) {
        await appendRevocation(tx, acceptance, { ...revocation, imported });
      }
    }
    history.set(acceptanceId, { ...acceptance, revocation: acceptance.revocation ?? revocation });
    if (!clusters.includes(acceptance.owner.cluster)) {
      strangers.add(acceptance.owner.cluster);
    }
  }
  const warnings = [...strangers].map(
    name => `No cluster is named ${name}. Its acceptances are kept, and count once one is.`,
  );
  return { ...added, warnings };
}

/** What an entry accepts. The history must not tell of one field while it holds back another. */
async function subjectOf(file: BaselineFile, index: number, current: Finding | undefined) {
  const entry = file.entries[index];
  const isDescribed = entry.owner && entry.object && entry.kind;
  const { owner, object, kind, path } = isDescribed ? entry : (current ?? entry);
  if (!owner || !object || !kind) {
    const fault = 'is not a current finding, so it needs its owner, object and kind';
    throw file.refuse(index, { path: [], fault });
  }
  const ids = await Promise.all(
    [object, withoutHash(object)].map(named =>
      findingId({ cluster: owner.cluster, object: named, path, kind }),
    ),
  );
  if (!ids.includes(entry.id)) {
    const fault = 'is not the id of this cluster, object, path and kind';
    throw file.refuse(index, { path: ['id'], fault });
  }
  const { declared, live } = current?.digest === entry.digest ? current : entry;
  return { owner, object, kind, path, declared, live } satisfies Partial<Acceptance>;
}
