import type { ClusterFacts } from '@plumbline/engine';
import { Knex } from 'knex';
import { Reading } from '../fetch/Reading';

/** A table that has one JSON document for each cluster. */
function documentsIn<Document>(name: string) {
  const table = (db: Knex) => db<{ cluster: string; document: string }>(name);
  return {
    async read(db: Knex, cluster: string): Promise<Document | undefined> {
      const row = await table(db).where({ cluster }).first();
      return row && JSON.parse(row.document);
    },
    /** Writes only what differs, and says whether it did. */
    async write(tx: Knex, cluster: string, value: Document): Promise<boolean> {
      const document = JSON.stringify(value);
      const row = await table(tx).where({ cluster }).first();
      if (row?.document !== document) {
        await table(tx).insert({ cluster, document }).onConflict('cluster').merge();
      }
      return row?.document !== document;
    },
  };
}

/** What the last drift scan of each cluster saw, for the renders that do not read the cluster. */
export const clusterFacts = documentsIn<ClusterFacts>('cluster_facts');

/** What the last render of each cluster fetched. */
export const clusterReadings = documentsIn<Reading[]>('cluster_readings');
