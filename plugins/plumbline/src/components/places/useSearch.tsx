import { SearchField } from '@backstage/ui';
import { useDeferredValue, useMemo, useState } from 'react';
import { holdsWords } from '../../data/holdsWords';
import { useTranslate } from '../../translation';
import { Status } from '../display/Status';
import { PAGE_SIZE } from './PagedRows';
import styles from './places.module.css';

/** Narrows a long list to the items whose name holds each typed word. Its `note` says how many are left out. */
export function useSearch<Item extends { name: string }>(
  items: Item[],
  label: string,
  atFirst = '',
) {
  const t = useTranslate();
  const [typed, setTyped] = useState(atFirst);
  const query = useDeferredValue(typed);
  const found = useMemo(() => items.filter(({ name }) => holdsWords(name, query)), [items, query]);
  const field = (items.length > PAGE_SIZE || atFirst !== '' || typed !== '') && (
    <SearchField
      aria-label={label}
      placeholder={label}
      className={styles.search}
      value={typed}
      onChange={setTyped}
    />
  );
  const left = items.length - found.length;
  const note = left > 0 && (
    <Status tone="unknown" text={t('common.paging.leftOut', { count: left })} />
  );
  return { found, query, field, note };
}
