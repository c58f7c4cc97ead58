import { ReactNode, useState } from 'react';
import { isWithdrawn } from '../../data/errors';
import { Listing } from '../../data/listAll';
import { useLoaded } from '../../data/useLoaded';
import { useTranslate } from '../../translation';
import { Failure } from './Failure';
import { Loading } from './Loading';

/**
 * Loads a list for its child, again whenever `load` changes. The last one stays on show meanwhile, so a list of
 * something else needs another `key`. After a failure it stays as an incomplete one, with any dialog opened from it.
 */
export function Listed<List extends Listing<unknown>>(props: {
  /** Such as "Cannot load the changes". */
  failure: string;
  load: () => Promise<List>;
  /** Stands below a failure that leaves no list to show. */
  otherwise?: ReactNode;
  children: (listing: List, reload: () => void) => ReactNode;
}) {
  const t = useTranslate();
  const { value, error, retry, isRetrying } = useLoaded(props.load);
  const [last, setLast] = useState<List>();
  const kept = value ?? (isWithdrawn(error) ? undefined : last);
  if (kept !== last) {
    setLast(kept);
  }
  const failed = error !== undefined && !isRetrying;
  return (
    <>
      {failed && (
        <Failure
          title={kept ? t('common.cannotRefresh') : props.failure}
          error={error}
          retry={retry}
        />
      )}
      {kept && props.children(value ?? { ...kept, complete: false }, retry)}
      {!kept && (failed ? props.otherwise : <Loading />)}
    </>
  );
}
