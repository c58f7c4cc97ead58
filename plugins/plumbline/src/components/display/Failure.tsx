import { Alert, Button } from '@backstage/ui';
import { statusOf } from '../../data/errors';
import { useTranslate } from '../../translation';
import { causeOf } from '../../wording/errors';

/** A request that failed. A refusal tells nothing of what was refused. */
export function Failure(props: { title: string; error: unknown; retry: () => void }) {
  const t = useTranslate();
  if (statusOf(props.error) === 403) {
    return <Alert status="info" icon title={t('common.denied')} />;
  }
  return (
    <Alert
      role="alert"
      status="danger"
      icon
      title={props.title}
      description={causeOf(props.error)}
      customActions={
        <Button variant="secondary" onPress={props.retry}>
          {t('common.retry')}
        </Button>
      }
    />
  );
}
