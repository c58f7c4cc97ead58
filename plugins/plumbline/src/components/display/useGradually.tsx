import { Button } from '@backstage/ui';
import { ReactNode, useState } from 'react';
import { useTranslate } from '../../translation';

/** The start of a long list, and a button that says how much is left and shows more of it. It has at `least` so many. */
export function useGradually<Item>(items: Item[], step: number, least = 0): [Item[], ReactNode] {
  const t = useTranslate();
  const [limit, setLimit] = useState(step);
  if (limit < least) {
    setLimit(least);
  }
  const more = items.length > limit && (
    <Button variant="tertiary" onPress={() => setLimit(limit * 4)}>
      {t('common.showMore', { count: items.length - limit })}
    </Button>
  );
  return [items.slice(0, limit), more];
}
