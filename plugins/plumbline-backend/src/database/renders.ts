import type { OwnerRender } from '@plumbline/engine';
import {
  ObjectRef,
  Origin,
  OwnerRef,
  OwnerStatus,
  parseJson,
  Problem,
  stringifyJson,
} from '@plumbline/model';
import { Knex } from 'knex';
import { digestOf } from '../digestOf';
import { deleteObjects, insertObjects, ownerIdOf, PackedObjects } from './objects';
import { inBatches } from './queries';

/** The last render of a cluster. */
export type RenderRow = {
  cluster: string;
  repository: string;
  branch: string;
  revision: string;
  /** As `digestEntry` gave it. */
  entry: string;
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

/** An owner to store. Without `objects`, the stored ones stay. */
export type OwnerUpdate = { owner: StoredOwner; objects?: PackedObjects };

const COLUMNS = [
  'cluster',
  'repository',
  'branch',
  'revision',
  'entry',
  'inputs',
  'version',
] as const;

const renders = (db: Knex) =>
  db<RenderRow & { unread_files: string; pins: string | null }>('renders');
const owners = (db: Knex) => db<{ id: string; cluster: string; document: string }>('owners');

/** The last render of every cluster. */
export async function readRenders(db: Knex): Promise<RenderRow[]> {
  return renders(db).select(...COLUMNS);
}

/** The last render of one cluster, with the commits and other branches that it read. It has no such list if any ref may matter to it. */
export async function readRender(db: Knex, cluster: string) {
  const row = await renders(db)
    .where({ cluster })
    .first(...COLUMNS, 'pins');
  return row && { ...row, pins: row.pins ? parseJson<string[]>(row.pins) : undefined };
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

/** Makes these the owners of a cluster, and writes only what differs. */
export async function writeRender(
  tx: Knex,
  {
    unreadFiles,
    pins,
    ...render
  }: Omit<RenderRow, 'version'> & { unreadFiles: string[]; pins?: string[] },
  updates: OwnerUpdate[],
): Promise<void> {
  const { cluster } = render;
  const stored = new Map((await owners(tx).where({ cluster })).map(row => [row.id, row.document]));
  const rows = updates.map(({ owner }) => ({
    id: ownerIdOf(owner.ref),
    cluster,
    document: stringifyJson(owner),
  }));
  const gone = [...new Set(stored.keys()).difference(new Set(rows.map(row => row.id)))];
  const replaced = updates.flatMap(({ objects }, at) =>
    objects ? { id: rows[at].id, packed: objects } : [],
  );

  await inBatches(gone, ids => owners(tx).whereIn('id', ids).delete());
  await deleteObjects(tx, [...gone, ...replaced.map(({ id }) => id).filter(id => stored.has(id))]);
  await insertObjects(tx, cluster, replaced);
  await inBatches(
    rows.filter(row => stored.get(row.id) !== row.document),
    batch => owners(tx).insert(batch).onConflict('id').merge(),
  );
  await renders(tx)
    .insert({
      ...render,
      version: digestOf(rows),
      unread_files: stringifyJson(unreadFiles),
      pins: pins ? stringifyJson(pins) : null,
    })
    .onConflict('cluster')
    .merge();
}
