import { useApi } from '@backstage/frontend-plugin-api';
import { Flex } from '@backstage/ui';
import { ReactNode, useCallback } from 'react';
import { plumblineApiRef } from '../../api';
import { ClusterView, isMatched } from '../../data/EntityView';
import { listAll } from '../../data/listAll';
import { isCurrent } from '../../data/scans';
import { useTranslate } from '../../translation';
import { describeLostParts, JudgedPart, judgeParts } from '../../wording/parts';
import { Outdated } from '../display/layout';
import { Listed } from '../display/Listed';
import { Notes, Status } from '../display/Status';

/** Loads the parts in one cluster or in all of a view, and again whenever that has been loaded anew. */
export function JudgedParts(props: {
  entity: string;
  within: ClusterView | ClusterView[];
  children: (parts: JudgedPart[]) => ReactNode;
}) {
  const { entity, within, children } = props;
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(() => {
    const cluster = Array.isArray(within) ? undefined : within.name;
    return listAll(paging => api.listEntities({ entity, cluster, ...paging }));
  }, [api, entity, within]);
  const clusters = [within].flat();
  const owners = clusters.flatMap(cluster => cluster.owners);
  const isOld = clusters.some(cluster => isMatched(cluster) && !isCurrent(cluster.git));
  return (
    <Listed failure={t('card.parts.cannotLoad')} load={load}>
      {listing => (
        <Flex direction="column" gap="2" align="stretch">
          {listing.items.length > 0 ? (
            <Outdated when={isOld}>
              <Flex direction="column" gap="2" align="stretch">
                {children(judgeParts(t, listing.items, owners))}
              </Flex>
            </Outdated>
          ) : (
            <Status
              tone={listing.complete ? 'plain' : 'unknown'}
              text={t(listing.complete ? 'card.parts.none' : 'card.parts.unknown')}
            />
          )}
          <Notes statements={describeLostParts(t, listing.problems)} />
        </Flex>
      )}
    </Listed>
  );
}
