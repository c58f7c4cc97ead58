import { useApi } from '@backstage/frontend-plugin-api';
import { Text } from '@backstage/ui';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../../api';
import { listAll } from '../../../data/listAll';
import { useTranslate } from '../../../translation';
import { Inline } from '../../display/layout';
import { ForgeLink } from '../../display/links';
import { Listed } from '../../display/Listed';
import { Rows } from '../../display/Rows';
import { Status } from '../../display/Status';
import { Code } from '../../display/values';
import { Empty } from '../Empty';
import { Gaps } from '../Gaps';
import { Panel } from '../Panel';
import { Fleet } from '../useFleet';
import { RepositoryNote } from './RepositoryNote';

/** The YAML files that no owner in any cluster reads. */
export function UnreadFiles({ fleet }: { fleet: Fleet }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () =>
      listAll(paging => api.listFiles({ cluster: fleet.scope.cluster, unread: true, ...paging })),
    [api, fleet],
  );
  const title = t('fleet.files.unread');
  return (
    <Panel title={title}>
      {fleet.scope.entity && <Text color="secondary">{t('fleet.states.ofNoTeam')}</Text>}
      <Listed failure={t('fleet.files.cannotLoadUnread')} load={load}>
        {listing => (
          <>
            {listing.items.length === 0 && (
              <Empty sure={listing.complete}>{t('fleet.coverage.unread.none')}</Empty>
            )}
            {listing.items.length > 0 && (
              <Status
                tone={listing.complete ? 'plain' : 'warning'}
                text={t(listing.complete ? 'fleet.files.unreadHint' : 'fleet.files.unreadInDoubt')}
              />
            )}
            <Gaps of={listing} />
            <Rows label={title} items={listing.items} keyOf={it => `${it.repository} ${it.path}`}>
              {({ path, url, repository }) => (
                <Inline>
                  <ForgeLink url={url}>
                    <Code>{path}</Code>
                  </ForgeLink>
                  <RepositoryNote repository={repository} fleet={fleet} />
                </Inline>
              )}
            </Rows>
          </>
        )}
      </Listed>
    </Panel>
  );
}
