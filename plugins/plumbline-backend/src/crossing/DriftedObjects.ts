import {
  bySeverity,
  Change,
  Consequence,
  describeRef,
  Finding,
  objectKey,
  withoutHash,
} from '@plumbline/model';
import { Knex } from 'knex';
import { readFindings } from '../database/findings';
import { AboutObject } from '../views/ClusterView';
import { derived } from '../derived';
import { Effect, effectOn } from './effectOn';

const NAMED_FIELDS = 3;

const CONSEQUENCES = {
  overwrites: { code: 'overwrites-drift', severity: 'warning', verb: 'Overwrites' },
  adopts: { code: 'adopts-drift', severity: 'info', verb: 'Adopts' },
} as const;

/** Flux may be behind the branch, so a generated object can have another hash in the cluster than in a diff. */
const keyOf = ({ owner, object }: AboutObject) => owner.cluster + objectKey(withoutHash(object));

const byObject = derived((findings: readonly Finding[]) => Map.groupBy(findings, keyOf));

/** Some findings, ready to be held against the changes of pull requests. */
export class DriftedObjects {
  readonly #lists;

  /** All the findings of these clusters. To overwrite one that is held back is no less of a surprise. */
  static async read(db: Knex, clusters: string[]): Promise<DriftedObjects> {
    return new DriftedObjects((await readFindings(db, clusters)).map(({ finding }) => finding));
  }

  constructor(...lists: (readonly Finding[])[]) {
    this.#lists = lists.filter(list => list.length > 0).map(list => byObject(list));
  }

  /** The findings on the object of a change. */
  on(change: AboutObject): Finding[] {
    const key = keyOf(change);
    return this.#lists.flatMap(list => list.get(key) ?? []);
  }

  /** The findings that a change touches. */
  touchedBy(change: Change): { finding: Finding; effect: Effect }[] {
    return this.on(change).flatMap(finding => {
      const isOther = finding.kind === 'orphaned' && finding.object.name !== change.object.name;
      const effect = isOther ? undefined : effectOn(finding, change);
      return effect ? [{ finding, effect }] : [];
    });
  }

  /** A change, with what it does to drift among its consequences. */
  annotate(change: Change): Change {
    const added = [...Map.groupBy(this.touchedBy(change), ({ effect }) => effect)].map(
      ([effect, touched]): Consequence => {
        const { verb, ...consequence } = CONSEQUENCES[effect];
        const what = describeTouched(touched.map(({ finding }) => finding));
        return { ...consequence, message: `${verb} a live change to ${what}` };
      },
    );
    return { ...change, consequences: [...change.consequences, ...added].sort(bySeverity) };
  }
}

function describeTouched(findings: Finding[]): string {
  const fields = findings.map(({ path, kind }) => path ?? `it is ${kind}`).sort();
  const more = fields.length > NAMED_FIELDS ? ` and ${fields.length - NAMED_FIELDS} more` : '';
  return `${describeRef(findings[0].object)}: ${fields.slice(0, NAMED_FIELDS).join(', ')}${more}`;
}
