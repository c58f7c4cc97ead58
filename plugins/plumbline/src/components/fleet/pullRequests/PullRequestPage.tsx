import { useApi } from '@backstage/frontend-plugin-api';
import { Alert } from '@backstage/ui';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { listAll } from '../../../data/listAll';
import { isCurrent } from '../../../data/scans';
import { useTranslate } from '../../../translation';
import { Listed } from '../../display/Listed';
import { PullRequestDiff } from '../../pullRequests/PullRequestDiff';
import { FleetLink } from '../FleetLink';
import { Panel } from '../Panel';
import { Fleet } from '../useFleet';
import { Reach } from './Reach';

function Absent({ fleet: { clusters } }: { fleet: Fleet }) {
  const t = useTranslate();
  const isAllListed = clusters.items.every(it => isCurrent(it.pullRequests) && !it.restricted);
  const state = isAllListed ? 'gone' : 'unseen';
  return (
    <Alert
      status="info"
      icon
      title={t(`fleet.pullRequests.${state}`)}
      description={t(`fleet.pullRequests.${state}Why`)}
    />
  );
}

/** One pull request: whom it reaches, and all that it changes. `fleet` must be the whole of it. */
export function PullRequestPage({ id, fleet }: { id: string; fleet: Fleet }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => listAll(paging => api.listPullRequests({ ...fleet.scope, pullRequest: id, ...paging })),
    [api, fleet, id],
  );
  return (
    <>
      <div>
        <FleetLink page="pull-requests">{t('fleet.pullRequests.back')}</FleetLink>
      </div>
      <Listed failure={t('fleet.pullRequests.cannotLoad')} load={load}>
        {({ items: [pullRequest] }) =>
          pullRequest ? (
            <>
              <Reach pullRequest={pullRequest} />
              <Panel title={t('fleet.pullRequests.diff')}>
                <PullRequestDiff clusters={fleet.clusters.items} pullRequest={pullRequest} />
              </Panel>
            </>
          ) : (
            <Absent fleet={fleet} />
          )
        }
      </Listed>
    </>
  );
}
