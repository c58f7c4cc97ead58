import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { KeyValue } from '@plumbline/backstage-plugin-common';
import { Origin, ownerKey, OwnerRef, parseJson, ValueObject } from '@plumbline/model';
import { Knex } from 'knex';
import { digestOf } from '../digestOf';
import { ObjectFacts } from '../matching/ObjectFacts';
import { inBatches } from './queries';

/** The heavy part of an object, which is read one page at a time. */
export type ObjectDocument = { manifest: ValueObject; origin?: Origin; keyValues: KeyValue[] };

/** An object as JSON text: {@link ObjectFacts} without the owner, and an {@link ObjectDocument}. */
type SerializedObject = { facts: string; document: string };

/** The objects of one owner, compressed. A whole fleet then crosses between threads at once, and is unpacked bit by bit. */
export type PackedObjects = Uint8Array;

/** An object's facts, with the id of its document. */
export type StoredObject = ObjectFacts & { id: string };

/** A statement for this many owners takes a few milliseconds, if they are of the usual size. */
const OWNERS_AT_ONCE = 20;

const objects = (db: Knex) =>
  db<SerializedObject & { id: string; cluster: string; owner_id: string }>('objects');

/** The id of an owner's row. */
export const ownerIdOf = (owner: OwnerRef) => digestOf(ownerKey(owner));

/** Packs objects, and digests them. */
export function packObjects(all: SerializedObject[]): { packed: PackedObjects; digest: string } {
  const text = all.map(({ facts, document }) => `${facts}\t${document}\n`).join('');
  // A copy, since the result is a view of a larger buffer, which would cross with it.
  return { packed: new Uint8Array(deflateRawSync(text, { level: 1 })), digest: digestOf(text) };
}

/** The objects as they were packed. */
export function unpackObjects(packed: PackedObjects): SerializedObject[] {
  const lines = inflateRawSync(packed).toString().split('\n').slice(0, -1);
  return lines.map(line => line.split('\t')).map(([facts, document]) => ({ facts, document }));
}

/** The facts of all that each of these owners renders, in order. */
export async function readObjects(db: Knex, owners: OwnerRef[]) {
  const all = new Map(owners.map(owner => [owner, [] as StoredObject[]]));
  const readSome = async (some: OwnerRef[]) => {
    const byId = new Map(some.map(owner => [ownerIdOf(owner), owner]));
    const rows = await objects(db)
      .whereIn('owner_id', [...byId.keys()])
      .select('id', 'owner_id', 'facts');
    for (const { id, owner_id: ownerId, facts } of rows) {
      const owner = byId.get(ownerId)!;
      all.get(owner)![Number(id.slice(ownerId.length + 1))] = { ...JSON.parse(facts), id, owner };
    }
  };
  await inBatches(owners, readSome, 2 * OWNERS_AT_ONCE);
  return all;
}

/** The documents of one page of objects, by id. */
export async function readObjectDocuments(db: Knex, ids: string[]) {
  const rows = await objects(db).whereIn('id', ids).select('id', 'document');
  return new Map(rows.map(row => [row.id, parseJson<ObjectDocument>(row.document)]));
}

/** Deletes the objects of the owners with these ids. */
export function deleteObjects(tx: Knex, ownerIds: string[]): Promise<void> {
  return inBatches(ownerIds, ids => objects(tx).whereIn('owner_id', ids).delete(), OWNERS_AT_ONCE);
}

/** Adds the objects of owners that have none. */
export async function insertObjects(
  tx: Knex,
  cluster: string,
  owners: { id: string; packed: PackedObjects }[],
): Promise<void> {
  const rowsOf = ({ id, packed }: (typeof owners)[number]) =>
    unpackObjects(packed).map((it, at) => ({ ...it, id: `${id}-${at}`, cluster, owner_id: id }));
  const insertSome = (some: typeof owners) =>
    inBatches(some.flatMap(rowsOf), batch => objects(tx).insert(batch));
  await inBatches(owners, insertSome, OWNERS_AT_ONCE);
}
