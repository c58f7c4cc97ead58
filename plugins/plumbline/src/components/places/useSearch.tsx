import { SearchField } from '@backstage/ui';
import { useDeferredValue, useMemo, useState } from 'react';
import { holdsWords } from '../../data/holdsWords';
import { useTranslate } from '../../translation';
import { Status } from '../display/Status';
import { PAGE_SIZE } from './PagedRows';
import { Draft } from './useDraft';
import styles from './places.module.css';

/**
 * Narrows a long list to the items whose name holds each typed word. Its `note` says how many are left out. Without a
 * `draft`, it keeps the words itself.
 */
export function useSearch<Item extends { name: string }>(
  items: Item[],
  label: string,
  draft?: Draft,
) {
  const t = useTranslate();
  const own = useState('');
  const [typed, setTyped] = draft ?? own;
  // Emptying the field must not take it away from under the cursor.
  const [wasUsed, setUsed] = useState(false);
  if (typed !== '' && !wasUsed) {
    setUsed(true);
  }
  const query = useDeferredValue(typed);
  const found = useMemo(() => items.filter(({ name }) => holdsWords(name, query)), [items, query]);
  const field = (items.length > PAGE_SIZE || wasUsed) && (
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
