import { ReactNode } from 'react';
import { useGradually } from './useGradually';
import styles from './display.module.css';

/** A list with rules between its rows. */
export function Rows<Item>(props: {
  label: string;
  items: Item[];
  keyOf: (item: Item, index: number) => string | number;
  step?: number;
  /** Rows that are never left behind "Show more". */
  mustShow?: (item: Item) => boolean;
  children: (item: Item) => ReactNode;
}) {
  const { items, step = 50, mustShow } = props;
  const [shown, more] = useGradually(items, step, mustShow && items.findLastIndex(mustShow) + 1);
  if (shown.length === 0) {
    return null;
  }
  return (
    <div>
      <ul className={styles.rows} aria-label={props.label}>
        {shown.map((item, index) => (
          <li key={props.keyOf(item, index)}>{props.children(item)}</li>
        ))}
      </ul>
      {more}
    </div>
  );
}
