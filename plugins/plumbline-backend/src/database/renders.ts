import { KeyValue } from '@plumbline/backstage-plugin-common';
import type { OwnerRender } from '@plumbline/engine';
import {
  ObjectRef,
  Origin,
  ownerKey,
  OwnerRef,
  OwnerStatus,
  parseJson,
  Problem,
  stringifyJson,
  ValueObject,
} from '@plumbline/model';
import { Knex } from 'knex';
import { digestOf } from '../digestOf';
import { ObjectFacts } from '../matching/ObjectFacts';
import { inBatches } from './queries';

/** The last render of a cluster. */
export type RenderRow = {
  cluster: string;
  repository: string;
  branch: string;
  revision: string;
  inputs: string;
  version: string;
};

/**
 * An owner as it is stored. In it and in its objects, the render's own revision is left out, so that
 * a commit rewrites only the owners that it touches.
 */
export type StoredOwner = {
  ref: OwnerRef;
  parent?: OwnerRef;
  origin?: Origin;
  status: OwnerStatus;
  suspended: boolean;
  dependsOn: ObjectRef[];
  interval?: string;
  /** The repository of its source, unless that is the cluster's own. */
  repository?: string;
  revision?: string;
  /** The branch that its source follows, unless that is the cluster's own. */
  branch?: string;
  /** Its source is a pulled OCI artifact, and no commit. */
  digest?: string;
  /** Those of the cluster's repository. */
  files: readonly string[];
  /** What it read of other repositories, or of the cluster's at another commit. */
  otherReads?: OwnerRender['reads'];
  chart?: { name: string; version: string };
  /** Where a value of a release would be set. */
  values?: Origin;
  problems: readonly Problem[];
  objectsDigest: string;
  /** The revision at which it last rendered, when its objects are kept from then. */
  keptFrom?: string;
};

/** The heavy part of an object, which is read one page at a time. */
export type ObjectDocument = { manifest: ValueObject; origin?: Origin; keyValues: KeyValue[] };

/** An object as JSON text: {@link ObjectFacts} without the owner, and an {@link ObjectDocument}. */
export type SerializedObject = { facts: string; document: string };

/** An object's facts, with the id of its document. */
export type StoredObject = ObjectFacts & { id: string };

/** An owner to store. Without `objects`, the stored ones stay. */
export type OwnerUpdate = { owner: StoredOwner; objects?: SerializedObject[] };

const renders = (db: Knex) => db<RenderRow & { unread_files: string }>('renders');
const owners = (db: Knex) => db<{ id: string; cluster: string; document: string }>('owners');
const objects = (db: Knex) =>
  db<SerializedObject & { id: string; cluster: string; owner_id: string }>('objects');
const idOf = (owner: OwnerRef) => digestOf(ownerKey(owner));

/** The last render of every cluster. */
export async function readRenders(db: Knex): Promise<RenderRow[]> {
  return renders(db).select('cluster', 'repository', 'branch', 'revision', 'inputs', 'version');
}

/** By cluster, the YAML files of its branch that none of its own owners reads. */
export async function readUnreadFiles(db: Knex, clusters: string[]) {
  const rows = await renders(db).whereIn('cluster', clusters).select('cluster', 'unread_files');
  return new Map(rows.map(row => [row.cluster, parseJson<string[]>(row.unread_files)]));
}

/** The owners of a cluster. */
export async function readOwners(db: Knex, cluster: string): Promise<StoredOwner[]> {
  const rows = await owners(db).where({ cluster });
  return rows.map(row => parseJson<StoredOwner>(row.document));
}

/** The facts of all that these owners of one cluster render. */
export async function readObjects(
  db: Knex,
  cluster: string,
  refs: OwnerRef[],
): Promise<StoredObject[]> {
  const byId = new Map(refs.map(ref => [idOf(ref), ref]));
  const rows = await objects(db).where({ cluster }).select('id', 'owner_id', 'facts');
  return rows.map(row => ({ ...JSON.parse(row.facts), id: row.id, owner: byId.get(row.owner_id) }));
}

/** The documents of one page of objects, by id. */
export async function readObjectDocuments(db: Knex, ids: string[]) {
  const rows = await objects(db).whereIn('id', ids).select('id', 'document');
  return new Map(rows.map(row => [row.id, parseJson<ObjectDocument>(row.document)]));
}

/** Makes these the owners of a cluster, and writes only what differs. */
export async function writeRender(
  tx: Knex,
  { unreadFiles, ...render }: Omit<RenderRow, 'version'> & { unreadFiles: string[] },
  updates: OwnerUpdate[],
): Promise<void> {
  const { cluster } = render;
  const stored = new Map((await owners(tx).where({ cluster })).map(row => [row.id, row.document]));
  const rows = updates.map(({ owner }) => ({
    id: idOf(owner.ref),
    cluster,
    document: stringifyJson(owner),
  }));
  const gone = [...new Set(stored.keys()).difference(new Set(rows.map(row => row.id)))];
  const replaced = updates.filter(update => update.objects).map(({ owner }) => idOf(owner.ref));
  const objectRows = updates.flatMap((update, index) =>
    (update.objects ?? []).map((object, position) => {
      const ownerId = rows[index].id;
      return { ...object, id: `${ownerId}-${position}`, cluster, owner_id: ownerId };
    }),
  );

  await inBatches(gone, ids => owners(tx).whereIn('id', ids).delete());
  await inBatches([...gone, ...replaced], ids => objects(tx).whereIn('owner_id', ids).delete());
  await inBatches(objectRows, batch => objects(tx).insert(batch));
  await inBatches(
    rows.filter(row => stored.get(row.id) !== row.document),
    batch => owners(tx).insert(batch).onConflict('id').merge(),
  );
  await renders(tx)
    .insert({ ...render, version: digestOf(rows), unread_files: stringifyJson(unreadFiles) })
    .onConflict('cluster')
    .merge();
}
