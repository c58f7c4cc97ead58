import { describeRef, objectKey } from '@plumbline/model';
import { ReactNode } from 'react';
import { NamedRow } from '../../data/groupByChart';
import { useTranslate } from '../../translation';
import { Fold } from '../display/Fold';
import { Rows } from '../display/Rows';

/** The objects that follow from a change to one release. A new value says enough, so only other changes start open. */
export function ChartRows(props: {
  rows: NamedRow[];
  /** The name of the row that the URL asks for. */
  current?: string;
  isAlone: boolean;
  children: (row: NamedRow) => ReactNode;
}) {
  const { rows, current, isAlone, children } = props;
  const t = useTranslate();
  const objects = rows.flatMap(({ change, relabelled }) => relabelled ?? change.object);
  const count = new Set(objects.map(objectKey)).size;
  const release = describeRef(rows[0].change.owner);
  const labelsLast = [...rows].sort((a, b) => Number(!!a.relabelled) - Number(!!b.relabelled));
  const isCurrent = ({ name }: NamedRow) => name === current;
  const isRoutine = rows.every(
    ({ change }) => change.action === 'modified' && !change.chart?.previousVersion,
  );
  return (
    <Fold
      key={String(rows.some(isCurrent))}
      title={t('changes.chart.follow', { count, release })}
      startsOpen={isAlone || !isRoutine || rows.some(isCurrent)}
    >
      <Rows
        label={t('changes.chart.list', { release })}
        items={labelsLast}
        step={10}
        keyOf={({ name }) => name}
        mustShow={isCurrent}
      >
        {children}
      </Rows>
    </Fold>
  );
}
