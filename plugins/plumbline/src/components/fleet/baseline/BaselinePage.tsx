import { useApi } from '@backstage/frontend-plugin-api';
import { AcceptanceSummary } from '@plumbline/backstage-plugin-common';
import { useCallback, useState } from 'react';
import { plumblineApiRef } from '../../../api';
import { inForceByExpiry, isAboutToExpire } from '../../../data/acceptances';
import { listAll, Listing } from '../../../data/listAll';
import { useTranslate } from '../../../translation';
import { AcceptanceRows } from '../../baseline/AcceptanceRows';
import { Listed } from '../../display/Listed';
import { Status } from '../../display/Status';
import { Toggles } from '../../display/Toggles';
import { Empty } from '../Empty';
import { Gaps } from '../Gaps';
import { Panel } from '../Panel';
import { useFilters } from '../useFilters';
import { Fleet } from '../useFleet';
import { ExportButton } from './ExportButton';
import styles from '../fleet.module.css';

const VIEWS = ['in-force', 'expiring', 'history'] as const;

function Acceptances({ listing, fleet }: { listing: Listing<AcceptanceSummary>; fleet: Fleet }) {
  const t = useTranslate();
  const [{ view: asked }, update] = useFilters();
  const [hasRevoked, setHasRevoked] = useState(false);
  const view = VIEWS.find(name => name === asked) ?? 'in-force';
  const inForce = inForceByExpiry(listing.items);
  const lists = {
    'in-force': inForce,
    expiring: inForce.filter(isAboutToExpire),
    history: listing.items,
  };
  function onRevoked() {
    setHasRevoked(true);
    fleet.reload();
  }
  return (
    <>
      <div className={styles.controls}>
        <Toggles
          label={t('fleet.baseline.show')}
          options={VIEWS.map(id => ({
            id,
            label: t(`fleet.baseline.views.${id}`, { count: lists[id].length }),
          }))}
          value={view}
          onChange={id => {
            setHasRevoked(false);
            update({ view: id === 'in-force' ? undefined : id });
          }}
        />
        <span role="status">
          {hasRevoked && <Status tone="plain" text={t('drift.revoke.done')} />}
        </span>
      </div>
      <Gaps of={listing} />
      {lists[view].length === 0 && (
        <Empty sure={listing.complete}>{t(`fleet.baseline.empty.${view}`)}</Empty>
      )}
      <AcceptanceRows
        label={t('fleet.baseline.list')}
        items={lists[view]}
        showCluster
        onRevoked={onRevoked}
      />
    </>
  );
}

/** The acceptances in force, those about to expire, and the whole history. */
export function BaselinePage({ fleet }: { fleet: Fleet }) {
  const t = useTranslate();
  const api = useApi(plumblineApiRef);
  const load = useCallback(
    () => listAll(paging => api.listAcceptances({ ...fleet.scope, ...paging })),
    [api, fleet],
  );
  return (
    <Panel title={t('fleet.pages.baseline')} aside={<ExportButton scope={fleet.scope} />}>
      <Listed failure={t('fleet.baseline.cannotLoad')} load={load}>
        {listing => <Acceptances listing={listing} fleet={fleet} />}
      </Listed>
    </Panel>
  );
}
