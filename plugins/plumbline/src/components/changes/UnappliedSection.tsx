import { useApi } from '@backstage/frontend-plugin-api';
import { Text } from '@backstage/ui';
import { useCallback } from 'react';
import { plumblineApiRef } from '../../api';
import { ClusterView } from '../../data/EntityView';
import { Paging } from '../../data/listAll';
import { isCurrent } from '../../data/scans';
import { useTranslate } from '../../translation';
import { isSuspended } from '../../wording/owners';
import { untold } from '../../wording/problems';
import { Outdated } from '../display/layout';
import { Notes, Status } from '../display/Status';
import { Section } from '../places/Section';
import { Changes } from './Changes';
import { ListedChanges } from './ListedChanges';

/** What is merged and not yet applied in one cluster: the next reconciliation, or resuming, does this. */
export function UnappliedSection({ entity, cluster }: { entity: string; cluster: ClusterView }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const list = useCallback(
    (paging: Paging) => api.listUnappliedChanges({ entity, cluster: cluster.name, ...paging }),
    [api, entity, cluster],
  );
  const isPaused = cluster.owners.some(isSuspended);
  const title = isPaused
    ? t('changes.unapplied.suspendedTitle', { cluster: cluster.name })
    : t('changes.unapplied.title', { cluster: cluster.name });
  return (
    <Section id="unapplied" title={title}>
      <ListedChanges list={list}>
        {({ items, complete, problems }) => (
          <>
            {!complete && <Status tone="unknown" text={t('changes.unapplied.incomplete')} />}
            <Notes statements={untold(problems, [])} />
            {complete && items.length === 0 && (
              <Text color="secondary">{t('changes.unapplied.none')}</Text>
            )}
            {isPaused && cluster.findings.items.length > 0 && (
              <Status tone="warning" text={t('changes.unapplied.reverts')} />
            )}
            {items.length > 0 && (
              <Outdated when={!isCurrent(cluster.drift)}>
                <Changes changes={items} section="unapplied" context={{ cluster: cluster.name }} />
              </Outdated>
            )}
          </>
        )}
      </ListedChanges>
    </Section>
  );
}
