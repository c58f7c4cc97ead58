import { objectKey } from '@plumbline/model';
import { DiffRow } from './diffRows';
import { groupBy } from './groupBy';

/** A row of a diff, with the name that the URL knows it by. */
export type NamedRow = DiffRow & { name: string };

/** One row, or all the rows of one release's chart. */
type DiffEntry = { name: string; rows: NamedRow[]; ofChart: boolean };

const filesOf = ({ change }: NamedRow) =>
  change.fields.flatMap(({ origin }) => (origin ? `${origin.repository} ${origin.file}` : []));

/** Gathers the rows of each chart, right after the row of its HelmRelease or of its values, or else where the gravest of them stood. */
export function groupByChart(rows: NamedRow[]): DiffEntry[] {
  const charts = groupBy(rows, ({ change }) => (change.chart ? objectKey(change.owner) : ''));
  const plain = charts.get('') ?? [];
  charts.delete('');
  const byObject = new Map(plain.map(row => [objectKey(row.change.object), row]));
  const byFile = new Map(plain.flatMap(row => filesOf(row).map(file => [file, row] as const)));
  const followers = new Map<NamedRow, DiffEntry[]>();
  for (const [release, own] of charts) {
    const [ofValues] = own.flatMap(filesOf).flatMap(file => byFile.get(file) ?? []);
    const place = byObject.get(release) ?? ofValues ?? own[0];
    const entry = { name: own[0].name, rows: own, ofChart: true };
    followers.set(place, [...(followers.get(place) ?? []), entry]);
  }
  return rows.flatMap(row => [
    ...(row.change.chart ? [] : [{ name: row.name, rows: [row], ofChart: false }]),
    ...(followers.get(row) ?? []),
  ]);
}
