import { Flex, Skeleton } from '@backstage/ui';
import { useTranslate } from '../../translation';

/** Stands in for content that is on its way. */
export function Loading() {
  const t = useTranslate();
  return (
    <Flex direction="column" gap="2" role="progressbar" aria-label={t('common.loading')}>
      <Skeleton width="100%" height={20} />
      <Skeleton width="60%" height={20} />
    </Flex>
  );
}
