import { useApi } from '@backstage/frontend-plugin-api';
import { Page } from '@plumbline/backstage-plugin-common';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { useLoaded } from '../../../data/useLoaded';
import { FleetPlace } from '../../../navigation';
import { useTranslate } from '../../../translation';
import { describeAllClaimed } from '../../../wording/fleet/verdict';
import { Failure } from '../../display/Failure';
import { Inline } from '../../display/layout';
import { Loading } from '../../display/Loading';
import { Status } from '../../display/Status';
import { FleetLink } from '../FleetLink';
import { Panel } from '../Panel';
import { Fleet } from '../useFleet';

function Tally(props: {
  of: 'unclaimed' | 'unread';
  list: Page<unknown>;
  place: FleetPlace;
  /** What to say when it is certain that there is none. */
  none: string;
}) {
  const t = useTranslate();
  const { totalItems: count, complete } = props.list;
  if (count === 0) {
    return complete ? (
      <Status tone="plain" text={props.none} />
    ) : (
      <Status tone="unknown" text={t(`fleet.coverage.${props.of}.noneKnown`)} />
    );
  }
  return (
    <Inline>
      <FleetLink {...props.place}>{t(`fleet.coverage.${props.of}.some`, { count })}</FleetLink>
      {!complete && <Status tone="unknown" text={t('fleet.coverage.inDoubt')} />}
    </Inline>
  );
}

/** How many Kustomizations no entity claims, and how many YAML files no Kustomization reads. */
export function Coverage({ fleet }: { fleet: Fleet }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(() => {
    const query = { cluster: fleet.scope.cluster, limit: 1 };
    return Promise.all([
      api.listOwners({ ...query, unclaimed: true }),
      api.listFiles({ ...query, unread: true }),
    ]);
  }, [api, fleet]);
  const { value, error, retry, isRetrying } = useLoaded(load);
  const failed = error !== undefined && !isRetrying;
  return (
    <Panel title={t('fleet.coverage.title')}>
      {failed && <Failure title={t('fleet.coverage.cannotLoad')} error={error} retry={retry} />}
      {!value && !failed && <Loading />}
      {value && (
        <>
          <Tally
            of="unclaimed"
            none={describeAllClaimed(t, fleet.clusters.items)}
            list={value[0]}
            place={{ page: 'kustomizations', query: { view: 'unclaimed' } }}
          />
          <Tally
            of="unread"
            none={t('fleet.coverage.unread.none')}
            list={value[1]}
            place={{ page: 'files' }}
          />
        </>
      )}
    </Panel>
  );
}
