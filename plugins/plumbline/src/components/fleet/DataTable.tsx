import { Cell, Column, Row, TableBody, TableHeader, TableRoot } from '@backstage/ui';
import { ReactNode } from 'react';
import { useGradually } from '../display/useGradually';
import styles from './fleet.module.css';

/** One column. `width` is its share of the table, in percent. */
export type DataColumn<Item> = { label: string; width: number; cell: (item: Item) => ReactNode };

/** A table whose first column names the row. Where the page is narrow, each row becomes a block of labelled lines. */
export function DataTable<Item>(props: {
  label: string;
  items: Item[];
  keyOf: (item: Item) => string;
  columns: DataColumn<Item>[];
}) {
  const { label, items, keyOf, columns } = props;
  const [shown, more] = useGradually(items, 50);
  return (
    <div className={styles.table}>
      <TableRoot aria-label={label}>
        <TableHeader>
          {columns.map((column, index) => (
            <Column key={index} isRowHeader={index === 0} style={{ width: `${column.width}%` }}>
              {column.label}
            </Column>
          ))}
        </TableHeader>
        <TableBody>
          {shown.map(item => (
            <Row key={keyOf(item)} id={keyOf(item)}>
              {columns.map((column, index) => (
                <Cell key={index} data-label={column.label}>
                  <div className={styles.cell}>{column.cell(item)}</div>
                </Cell>
              ))}
            </Row>
          ))}
        </TableBody>
      </TableRoot>
      {more}
    </div>
  );
}
