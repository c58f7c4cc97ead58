import { Button, Flex, Text } from '@backstage/ui';
import { ReactNode, useRef, useState } from 'react';
import { useTranslate } from '../../translation';
import display from '../display/display.module.css';
import styles from './places.module.css';

/** A list that may be longer than this is paged, and worth searching. */
export const PAGE_SIZE = 25;

/** A list of any length, a page at a time. It opens on the page of the `current` row, and follows that row. */
export function PagedRows<Item extends { name: string }>(props: {
  label: string;
  items: Item[];
  current?: string;
  children: (item: Item) => ReactNode;
}) {
  const { label, items, current } = props;
  const t = useTranslate();
  const list = useRef<HTMLUListElement>(null);
  const index = items.findIndex(({ name }) => name === current);
  const home = index < 0 ? undefined : Math.floor(index / PAGE_SIZE);
  const [state, setState] = useState({ current, page: home ?? 0 });
  if (state.current !== current) {
    setState({ current, page: home ?? state.page });
  }
  if (items.length === 0) {
    return null;
  }
  const lastPage = Math.ceil(items.length / PAGE_SIZE) - 1;
  const page = Math.min(state.page, lastPage);
  const shown = items.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const range = t('common.paging.range', {
    first: String(page * PAGE_SIZE + 1),
    last: String(page * PAGE_SIZE + shown.length),
    total: String(items.length),
  });

  function turnTo(next: number) {
    setState({ current, page: next });
    list.current?.focus({ preventScroll: true });
    list.current?.parentElement?.scrollIntoView();
  }

  return (
    <div className={styles.target}>
      {lastPage > 0 && (
        <Text as="p" role="status" variant="body-small" color="secondary">
          {range}
        </Text>
      )}
      <ul ref={list} tabIndex={-1} className={`${display.rows} ${styles.page}`} aria-label={label}>
        {shown.map(item => (
          <li key={item.name}>{props.children(item)}</li>
        ))}
      </ul>
      {lastPage > 0 && (
        <Flex align="center" gap="3">
          <Button variant="secondary" isDisabled={page === 0} onPress={() => turnTo(page - 1)}>
            {t('common.paging.previous')}
          </Button>
          <Text color="secondary">{range}</Text>
          <Button
            variant="secondary"
            isDisabled={page === lastPage}
            onPress={() => turnTo(page + 1)}
          >
            {t('common.paging.next')}
          </Button>
        </Flex>
      )}
    </div>
  );
}
