import { useApi } from '@backstage/frontend-plugin-api';
import { Flex, Text } from '@backstage/ui';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../api';
import { isInForce } from '../../data/acceptances';
import { listAll } from '../../data/listAll';
import { useTranslate } from '../../translation';
import { untold } from '../../wording/problems';
import { Listed } from '../display/Listed';
import { Notes } from '../display/Status';
import { AcceptanceRows } from './AcceptanceRows';
import { RevokeTemplateLink } from './RevokeTemplateLink';

/** Every acceptance of an entity's drift in one cluster, also those whose finding is gone. It loads again when `cluster` is another object. */
export function History(props: {
  entity: string;
  cluster: { name: string };
  onRevoked: () => void;
}) {
  const { entity, cluster, onRevoked } = props;
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => listAll(paging => api.listAcceptances({ entity, cluster: cluster.name, ...paging })),
    [api, entity, cluster],
  );
  return (
    <Listed failure={t('drift.history.cannotLoad')} load={load}>
      {({ items, complete, problems }, reload) => (
        <>
          {!complete && <Notes statements={untold(problems, [])} />}
          {complete && items.length === 0 && (
            <Text color="secondary">{t('drift.history.none')}</Text>
          )}
          <AcceptanceRows
            label={t('drift.history.title')}
            items={items}
            onRevoked={() => {
              reload();
              onRevoked();
            }}
          />
          {items.some(isInForce) && (
            <Flex justify="end">
              <RevokeTemplateLink
                entity={entity}
                mayRevokeAny={items.some(item => isInForce(item) && item.mayRevoke)}
              />
            </Flex>
          )}
        </>
      )}
    </Listed>
  );
}
