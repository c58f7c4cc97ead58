import { useApi } from '@backstage/frontend-plugin-api';
import { Text } from '@backstage/ui';
import { ChangeSummary, PullRequestSummary } from '@plumbline/backstage-plugin-common';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { listAll } from '../../../data/listAll';
import { useTranslate } from '../../../translation';
import { describeChange } from '../../../wording/changes';
import { nameOwner } from '../../../wording/names';
import { Fold } from '../../display/Fold';
import { Inline } from '../../display/layout';
import { Listed } from '../../display/Listed';
import { Rows } from '../../display/Rows';
import { Status } from '../../display/Status';
import { FleetLink } from '../FleetLink';

function Unclaimed({ change }: { change: ChangeSummary }) {
  const t = useTranslate();
  const { cluster } = change.owner;
  const name = nameOwner(change.owner);
  const owner = (
    <FleetLink page="kustomizations" query={{ entity: undefined, cluster, search: name }}>
      {name}
    </FleetLink>
  );
  return (
    <Inline>
      <Status pill tone="plain" text={cluster} />
      <Status {...describeChange(t, change)} prominent />
      <Text color="secondary">{t('fleet.drift.deployedBy', { owner })}</Text>
    </Inline>
  );
}

/** The changes that show on no entity's page, so that no team would hear of them. */
export function UnclaimedChanges({ pullRequest }: { pullRequest: PullRequestSummary }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () =>
      listAll(paging =>
        api.listChanges({ pullRequest: pullRequest.id, unclaimed: true, ...paging }),
      ),
    [api, pullRequest],
  );
  return (
    <Listed failure={t('fleet.reach.cannotLoadUnclaimed')} load={load}>
      {({ items, complete }) =>
        items.length > 0 ? (
          <Fold
            title={
              <Status tone="warning" text={t('fleet.reach.unclaimed', { count: items.length })} />
            }
          >
            <Rows label={t('fleet.reach.unclaimedList')} items={items} keyOf={(_, index) => index}>
              {change => <Unclaimed change={change} />}
            </Rows>
          </Fold>
        ) : (
          <Status
            tone="plain"
            text={t(complete ? 'fleet.reach.allClaimed' : 'fleet.reach.knownClaimed')}
          />
        )
      }
    </Listed>
  );
}
