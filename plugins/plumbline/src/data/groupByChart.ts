import { objectKey } from '@plumbline/model';
import { groupBy } from '../wording/fleet/groupBy';
import { DiffRow } from './diffRows';

/** A row of a diff, with the name that the URL knows it by. */
export type NamedRow = DiffRow & { name: string };

/** One row, or all the rows of one release's chart. */
export type DiffEntry = { name: string; rows: NamedRow[]; ofChart: boolean };

/** Gathers the rows of each chart, right after the row of its HelmRelease or else where the gravest of them stood. */
export function groupByChart(rows: NamedRow[]): DiffEntry[] {
  const releaseOf = ({ change }: NamedRow) => (change.chart ? objectKey(change.owner) : '');
  const charts = groupBy(rows, releaseOf);
  const leaders = new Map(
    (charts.get('') ?? []).map(row => [objectKey(row.change.object), row] as const),
  );
  const chartOf = (release: string): DiffEntry[] => {
    const own = charts.get(release);
    return own ? [{ name: own[0].name, rows: own, ofChart: true }] : [];
  };
  return rows.flatMap(row => {
    const release = releaseOf(row);
    if (release) {
      return !leaders.has(release) && charts.get(release)![0] === row ? chartOf(release) : [];
    }
    const object = objectKey(row.change.object);
    const entry = { name: row.name, rows: [row], ofChart: false };
    return [entry, ...(leaders.get(object) === row ? chartOf(object) : [])];
  });
}
