import { OwnerSummary } from '@plumbline/backstage-plugin-common';
import type { ScannedFinding } from '@plumbline/engine/drift';
import {
  DiffResult,
  Finding,
  ObjectRef,
  OwnerRef,
  parseJson,
  Problem,
  stringifyJson,
  Unobserved,
} from '@plumbline/model';
import { Knex } from 'knex';
import { digestOf } from '../digestOf';
import { inBatches } from './queries';

/** What a drift scan could and could not see. */
export type Observation = {
  owners: { ref: OwnerRef; checked: boolean; live?: OwnerSummary['live'] }[];
  checked: { owner: OwnerRef; object: ObjectRef; uncheckedValues: number }[];
  unobserved: Unobserved[];
  problems: Problem[];
  /** The branch's tip at the time, and what Flux had yet to apply of it. */
  revision: string;
  unapplied: DiffResult;
};

/** A finding with its times. It has a `lastSeenAt` only when the last scan could not look at it. */
export type StoredFinding = { finding: ScannedFinding; firstSeenAt: string; lastSeenAt?: string };

/** The same, as one object. */
export type TimedFinding = ScannedFinding & Omit<StoredFinding, 'finding'>;

type FindingRow = {
  id: string;
  cluster: string;
  document: string;
  first_seen_at: string;
  last_seen_at: string | null;
};

const findings = (db: Knex) => db<FindingRow>('findings');
const observations = (db: Knex) =>
  db<{ cluster: string; version: string; document: string }>('observations');

function fromRow(row: FindingRow): StoredFinding {
  return {
    finding: parseJson<ScannedFinding>(row.document),
    firstSeenAt: row.first_seen_at,
    lastSeenAt: row.last_seen_at ?? undefined,
  };
}

/** The findings of these clusters. */
export async function readFindings(db: Knex, clusters: string[]): Promise<StoredFinding[]> {
  return (await findings(db).whereIn('cluster', clusters).orderBy('id')).map(fromRow);
}

/** Reads findings by id, and keeps other writers from them until the transaction ends. */
export async function lockFindings(tx: Knex, ids: string[]): Promise<Finding[]> {
  const rows = await findings(tx).whereIn('id', ids).orderBy('id').forUpdate();
  return rows.map(row => fromRow(row).finding);
}

async function writeFindings(tx: Knex, cluster: string, all: StoredFinding[]): Promise<void> {
  const before = await findings(tx).where({ cluster }).orderBy('id').forUpdate();
  const stored = new Map(before.map(row => [row.id, row]));
  const rows = all.map(({ finding, firstSeenAt, lastSeenAt }) => ({
    id: finding.id,
    cluster,
    document: stringifyJson(finding),
    first_seen_at: firstSeenAt,
    last_seen_at: lastSeenAt ?? null,
  }));
  const gone = new Set(stored.keys()).difference(new Set(rows.map(row => row.id)));
  await inBatches([...gone], ids => findings(tx).whereIn('id', ids).delete());
  await inBatches(
    rows.filter(row => {
      const old = stored.get(row.id);
      return old?.document !== row.document || old.last_seen_at !== row.last_seen_at;
    }),
    batch => findings(tx).insert(batch).onConflict('id').merge(),
  );
}

/** By cluster, a text that changes whenever its observation or its findings do. */
export async function readObservationVersions(db: Knex): Promise<Map<string, string>> {
  const rows = await observations(db).select('cluster', 'version');
  return new Map(rows.map(row => [row.cluster, row.version]));
}

/** The observation of a cluster that has one, and its findings. */
export async function readObservation(db: Knex, cluster: string) {
  const [{ document }] = await observations(db).where({ cluster });
  const stored = await readFindings(db, [cluster]);
  return {
    observation: parseJson<Observation>(document),
    findings: stored.map(({ finding, ...times }): TimedFinding => ({ ...finding, ...times })),
  };
}

/** Replaces the observation of a cluster and its findings, and writes only what differs. */
export async function writeObservation(
  tx: Knex,
  cluster: string,
  observation: Observation,
  found: StoredFinding[],
): Promise<void> {
  await writeFindings(tx, cluster, found);
  const document = stringifyJson(observation);
  const version = digestOf(document, found);
  if (!(await observations(tx).where({ cluster, version }).first('cluster'))) {
    await observations(tx).insert({ cluster, version, document }).onConflict('cluster').merge();
  }
}
